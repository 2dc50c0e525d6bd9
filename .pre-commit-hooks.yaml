- id: chinese-nlp
  name: proofread Chinese text
  description: Find wrong characters, slips and punctuation errors in the prose of documents.
  entry: chinese-nlp proofread
  language: python
  types: [text]
  files: (?i)\.(md|markdown|mdx|qmd|rmd|txt|html?|tex|srt|vtt)$
  require_serial: true  # Or else each core would load the model.
