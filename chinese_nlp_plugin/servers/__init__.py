"""Ways in for browsers, editors and programs. No rule of the product lives here."""
