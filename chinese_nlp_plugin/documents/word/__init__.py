"""Word's .docx: edits are written as tracked changes, and suspects as comments."""
