- id: chinese-nlp
  name: proofread Chinese text
  description: Find wrong characters, slips and punctuation errors in the prose of documents.
  entry: chinese-nlp proofread --named-by-tool
  language: python
  types: [text]
  files: (?i)\.(md|markdown|mdx|qmd|rmd|rst|ipynb|txt|html?|tex|srt|vtt|ass|ssa)$
  require_serial: true  # Or else each core would load the model.
