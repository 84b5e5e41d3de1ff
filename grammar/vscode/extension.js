// Starts `sublang lsp`, which does all the work.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "sublang" }));
let client;

async function start() {
  const command = vscode.workspace.getConfiguration("sublang").get("path") || "sublang";
  client = new LanguageClient("sublang", { command, args: ["lsp"] }, { documentSelector });
  try {
    await client.start();
  } catch {
    advise(command);
  }
}

async function advise(command) {
  const choice = await vscode.window.showErrorMessage(
    `'${command} lsp' did not start. Install sublang with its 'editor' extra, or set its full path.`,
    "Set the path",
  );
  if (choice) await vscode.commands.executeCommand("workbench.action.openSettings", "sublang.path");
}

async function stop() {
  if (client?.isRunning()) await client.dispose();
}

exports.activate = (context) => {
  // One after another, or typing a path could leave two servers running.
  let latest = start();
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("sublang.path")) latest = latest.then(stop).finally(start);
    }),
  );
};

exports.deactivate = stop;
