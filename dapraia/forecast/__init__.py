"""Gets forecasts from Open-Meteo or from saved replies, and turns them into hourly values in the fields' units."""
