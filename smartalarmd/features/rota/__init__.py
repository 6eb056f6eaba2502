"""What calendars, imports and days off share: fetching a source, spreadsheets, and rules for shifts."""
