// Reads {grammar, texts} and writes each text's tokens as [words, innermost scope], as VS Code finds them.
const fs = require("fs");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

async function main() {
  const { grammar, texts } = JSON.parse(fs.readFileSync(0, "utf8"));
  await oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const registry = new textmate.Registry({
    onigLib: Promise.resolve(oniguruma),
    loadGrammar: async () => grammar,
  });
  const language = await registry.loadGrammar(grammar.scopeName);
  const tokensOf = (text) => {
    let stack = textmate.INITIAL;
    return text.split("\n").flatMap((line) => {
      const { tokens, ruleStack } = language.tokenizeLine(line, stack);
      stack = ruleStack;
      return tokens.map((each) => [line.slice(each.startIndex, each.endIndex), each.scopes.at(-1)]);
    });
  };
  process.stdout.write(JSON.stringify(texts.map(tokensOf)));
}

main();
