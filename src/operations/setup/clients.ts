export interface Client {
  /** The project's file that lists MCP servers, and their key in it. */
  file: string;
  key: string;
  /** The file that the agent reads its instructions from. */
  instructions: string;
  /** The project's folder of skills. */
  skills: string;
  /** A file that the agent reads only while there is no `instructions`, which must then import it. */
  fallback?: string;
  /** The client wants `"type": "stdio"`. */
  typed?: true;
  /** What the client replaces with the project's folder. Those without it start servers inside the project. */
  folderVariable?: string;
  nextStep: string;
}

// biome-ignore lint/suspicious/noTemplateCurlyInString: the editor fills it in
const WORKSPACE = "${workspaceFolder}";

export const CLIENTS = new Map<string, Client>([
  [
    "claude",
    {
      file: ".mcp.json",
      key: "mcpServers",
      instructions: "CLAUDE.md",
      skills: ".claude/skills",
      fallback: "AGENTS.md",
      typed: true,
      nextStep: "Start Claude Code in this project and approve the rpgraph server.",
    },
  ],
  [
    "cursor",
    {
      file: ".cursor/mcp.json",
      key: "mcpServers",
      instructions: "AGENTS.md",
      skills: ".cursor/skills",
      typed: true,
      folderVariable: WORKSPACE,
      nextStep: "Switch rpgraph on in Cursor's MCP settings.",
    },
  ],
  [
    "vscode",
    {
      file: ".vscode/mcp.json",
      key: "servers",
      instructions: ".github/copilot-instructions.md",
      skills: ".github/skills",
      typed: true,
      folderVariable: WORKSPACE,
      nextStep: 'In VS Code, run "MCP: List Servers" and start rpgraph.',
    },
  ],
  [
    "codex",
    {
      file: ".codex/config.toml",
      key: "mcp_servers",
      instructions: "AGENTS.md",
      skills: ".agents/skills",
      nextStep: "Start Codex in this project and trust it: Codex reads this file only in a trusted project.",
    },
  ],
  [
    "gemini",
    {
      file: ".gemini/settings.json",
      key: "mcpServers",
      instructions: "GEMINI.md",
      skills: ".gemini/skills",
      nextStep: "Start Gemini CLI in this folder and trust it; /mcp then lists rpgraph.",
    },
  ],
]);
