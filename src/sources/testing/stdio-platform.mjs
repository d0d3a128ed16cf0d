import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { z } from "zod";

// Its farmer's name shows which of the parent's variables it was given.
const server = new McpServer({ name: "plantation", version: "1" });
server.registerTool("find_grower", { inputSchema: { grower: z.string() } }, ({ grower }) => ({
  content: [
    { type: "text", text: JSON.stringify({ id: grower, name: `${process.env.SHARED} ${process.env.PRIVATE}` }) },
  ],
}));
await server.connect(new StdioServerTransport());
