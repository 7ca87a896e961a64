// Runs in Windows Node, since its pipes work only between Windows processes. It opens a file in the server as VS Code
// does, and prints the neural model's diagnostics, the first quick fix and the server's exit code.
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const { resolve } = require("node:path");
const lsp = require("vscode-languageserver-protocol/node");
const { URI } = require("vscode-uri");

async function main(cli, file) {
  const server = spawn(process.execPath, [cli, "lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const connection = lsp.createProtocolConnection(server.stdout, server.stdin);
  const [folder, uri] = [".", file].map((path) => URI.file(resolve(path)).toString());
  let diagnostics = [];
  connection.onNotification("textDocument/publishDiagnostics", (published) => {
    diagnostics = published.diagnostics;
  });
  const checked = new Promise((done) =>
    connection.onNotification("nlmspell/status", (status) => {
      if (status.problem || (status.scored > 0 && status.pending === 0)) done(status);
    }),
  );
  connection.listen();
  const workspaceFolders = [{ uri: folder, name: "notes" }];
  await connection.sendRequest("initialize", { processId: null, capabilities: {}, workspaceFolders });
  await connection.sendNotification("initialized", {});
  const textDocument = { uri, languageId: "markdown", version: 0, text: readFileSync(file, "utf8") };
  await connection.sendNotification("textDocument/didOpen", { textDocument });
  const status = await checked;
  const request = { textDocument: { uri }, range: diagnostics[0].range, context: { diagnostics } };
  const [action] = await connection.sendRequest("textDocument/codeAction", request);
  await connection.sendRequest("shutdown");
  const exited = once(server, "exit");
  await connection.sendNotification("exit");
  const [code] = await exited;
  console.log(JSON.stringify({ uri, status, diagnostics, action, code }));
  connection.dispose();
}

void main(...process.argv.slice(2));
