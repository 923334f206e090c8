// Preloaded into a timed command, to report the CPU time of its main thread in seconds. It needs Linux.
const { readFileSync, writeFileSync } = require("node:fs");

process.on("exit", () => {
  const nanoseconds = Number.parseInt(readFileSync(`/proc/self/task/${process.pid}/schedstat`, "utf8"), 10);
  writeFileSync(process.env.MAIN_THREAD_REPORT, String(nanoseconds / 1e9));
});
