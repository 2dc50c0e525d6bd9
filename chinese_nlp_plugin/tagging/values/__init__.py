"""The entities that rules find: dates, sums, identifiers and citations, each with its value."""
