"""Questions about a source, asked by the language server and the studio. Nothing here edits."""
