// Loaded into a worker before its program. A diagram that holds one of these words never ends,
// and with CUT_SHORT the worker dies in the middle of its answer. One that also holds LATE starts
// with all but a moment of its processor time used up.
import process from "node:process";

const held = [];
const FAULTS = {
  SPIN() {},
  FILL_HEAP: () => held.push(new Array(100_000).fill(0.5)),
  FILL_BUFFERS: () => held.length < 1000 && held.push(new Uint8Array(1e6).fill(1)),
};

const send = process.send?.bind(process);
if (send) {
  const { cpuUsage } = process;
  process.prependListener("message", (json) => {
    const spent = json.includes("LATE") ? JSON.parse(process.argv[2]).maxSeconds - 0.5 : 0;
    process.cpuUsage = () => ({ ...cpuUsage(), user: cpuUsage().user - spent * 1e6 });
  });
  process.send = (json) => {
    for (const [word, fault] of Object.entries(FAULTS)) while (json.includes(word)) fault();
    if (!json.includes("CUT_SHORT")) return send(json);
    send(json.padEnd(5e7));
    setTimeout(() => process.kill(process.pid, "SIGKILL"));
  };
}
