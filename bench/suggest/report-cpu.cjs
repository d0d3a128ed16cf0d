// Preloaded into each server: answers a message with the processor time that all its threads have used.
if (process.send) {
  process.on("message", () => process.send(process.cpuUsage()));
  process.channel.unref();
}
