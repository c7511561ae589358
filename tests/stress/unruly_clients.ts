// Clients that are slow, or that leave, each kind against a fresh edge app.
import { answerTo, expect, ranMs, type Served, sleep, watched } from "./probes.ts";
import { type Case, LARGEST, MEDIUM } from "./requests.ts";

const MIB = 2 ** 20;
const letters = (bytes: number) => new Uint8Array(bytes).fill(0x61);
const named = (name: string): Case => LARGEST.find((each) => each.name === name);

/** Four uploads stop after 2 MiB. Another client's split must not wait for them. */
async function pausedUploads(edge: Served) {
  const timed = async () => {
    const began = performance.now();
    expect((await answerTo(MEDIUM, edge)).startsWith("200"), `${MEDIUM.name}: not served`);
    return Math.round(performance.now() - began);
  };
  const alone = await timed();
  const resume = Promise.withResolvers();
  async function* slowly() {
    yield letters(2 * MIB);
    await resume.promise;
  }
  const slow = Array.from(
    { length: 4 },
    () => answerTo({ path: "/v1/drain", body: ReadableStream.from(slowly()) }, edge),
  );
  await sleep(1000);
  const beside = await timed();
  resume.resolve();
  console.log(`  ${MEDIUM.name}: ${alone} ms alone, ${beside} ms beside them`);
  expect(beside <= alone + 1000, "Slow uploads held up another client");
  const answers = await Promise.all(slow);
  expect(answers.every((answer) => answer.startsWith("200")), "A slow upload was not served");
}

/** Two clients fill the budget, and then move a byte a second. The largest request must be served. */
async function besideCrawlers(edge: Served, { crawl }: { crawl: "upload" | "download" }) {
  const { hostname, port } = new URL(edge.url);
  using stack = new DisposableStack();
  for (let client = 0; client < 2; client++) {
    const socket = stack.use(await Deno.connect({ hostname, port: Number(port) }));
    const length = 12 * MIB + (crawl === "upload" ? 1000 : 0);
    const head = `POST /v1/drain HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${length}\r\n\r\n`;
    await new Blob([head, letters(12 * MIB)]).stream()
      .pipeTo(socket.writable, { preventClose: true });
    const step = () => socket[crawl === "upload" ? "write" : "read"](letters(1)).catch(() => {});
    stack.adopt(setInterval(step, 1000), clearInterval);
  }
  await sleep(500);
  const answer = await answerTo(named("split 16 MiB of Markdown"), edge);
  expect(answer.startsWith("200"), `Two slow ${crawl}s kept a large request out: ${answer}`);
}

/** A client leaves once its body has been read. The work must stop soon after. */
async function leaving(edge: Served) {
  for (const name of ["compose 4 MiB for discord", "split 16 MiB of quotes", "MCP compose"]) {
    const { path, body, headers } = named(name);
    const signal = AbortSignal.timeout(500);
    const hasLeft = await fetch(edge.url + path, { method: "POST", body, headers, signal })
      .then((response) => response.body.cancel().then(() => false), () => true);
    const before = ranMs(edge.child.pid);
    await sleep(3000);
    const after = Math.round(ranMs(edge.child.pid) - before);
    console.log(`  ${name}: ${hasLeft ? `ran ${after} ms after its client left` : "done first"}`);
    expect(after <= 500, `${name}: the work went on after its client had left`);
  }
}

export async function unrulyClients(
  startEdge: () => Promise<Served & AsyncDisposable>,
): Promise<void> {
  const trials = {
    "4 paused uploads": pausedUploads,
    "2 uploads of a byte a second": (edge) => besideCrawlers(edge, { crawl: "upload" }),
    "2 downloads of a byte a second": (edge) => besideCrawlers(edge, { crawl: "download" }),
  };
  for (const [name, trial] of Object.entries(trials)) {
    await using edge = await startEdge();
    await watched(() => trial(edge), { name, edge });
  }
  // With no small requests beside them, since those would count as the app's time.
  await using edge = await startEdge();
  console.log("Clients that leave");
  await leaving(edge);
}
