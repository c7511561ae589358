// A worker that sends one small request after another. On the thread that makes the load, its times
// would include that thread's own work. It is sent {url, pid} to start, and anything to stop.
import { ranMs } from "./probes.ts";

const BODY = JSON.stringify({ form: "tree", content: { paths: ["a/b"] } });

self.onmessage = async ({ data: { url, pid } }) => {
  let stopped = false;
  self.onmessage = () => stopped = true;
  const ask = async () => {
    const response = await fetch(`${url}/v1/render`, { method: "POST", body: BODY });
    if ((await response.json()).status !== "ready") throw new Error(`Got ${response.status}`);
  };
  const longest = { waited: 0, ran: 0 };
  try {
    await ask();
    self.postMessage("started");
    while (!stopped) {
      const [asked, ranBefore] = [performance.now(), ranMs(pid)];
      await ask();
      longest.waited = Math.max(longest.waited, Math.round(performance.now() - asked));
      longest.ran = Math.max(longest.ran, Math.round(ranMs(pid) - ranBefore));
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    self.postMessage(longest);
  } catch (error) {
    self.postMessage({ ...longest, failure: String(error) });
  }
};
