// Preloaded into the peer, which has no option for its address: whatever it asks for, it gets a free loopback port.
const { Server } = require("node:net");

const { listen } = Server.prototype;
Server.prototype.listen = function (...given) {
  this.once("listening", () => console.log(`listening on http://${this.address().address}:${this.address().port}`));
  return listen.call(
    this,
    0,
    "127.0.0.1",
    given.find((each) => typeof each === "function"),
  );
};
