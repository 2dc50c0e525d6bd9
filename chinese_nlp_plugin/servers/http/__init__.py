"""``chinese-nlp serve``: the page, the JSON routes and LanguageTool's API."""
