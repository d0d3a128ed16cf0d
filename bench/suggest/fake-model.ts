// A model on loopback that answers at once, in a process of its own.
import { startModelServer } from "../../src/testing/model-server.js";

const server = await startModelServer(() => {
  // A record of every call would grow without end.
  server.calls.length = 0;
  return "The mycotoxin test is missing. Request a laboratory mycotoxin test before dispatch [1].";
});
console.log(`listening on ${server.url}`);
