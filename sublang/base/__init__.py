"""What every wing uses: messages and their catalogues, findings, and the limits."""
