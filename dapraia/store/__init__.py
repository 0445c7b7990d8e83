"""Everything that is kept on disk: settings, plans, spots and their history."""
