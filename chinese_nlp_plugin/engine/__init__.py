"""Documents in, diagnostics out: for the commands and the servers alike."""
