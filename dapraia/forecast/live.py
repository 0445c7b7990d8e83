"""Fetches a spot's forecast: from the cache while it is fresh, else from Open-Meteo, else from the cache again."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from typing import Any, Literal

from dapraia.errors import ForecastError
from dapraia.forecast.cache import FRESH, Entry, Shelf
from dapraia.forecast.client import Client, UncoveredError, url_of
from dapraia.forecast.minutes import resolve_now, zone_named
from dapraia.forecast.reply import read_reply
from dapraia.forecast.series import Forecast, Gathered
from dapraia.forecast.variables import SERVICES, VARIABLES, Service
from dapraia.plan import Spot

Cell = Literal["sea", "land", "nearest"]
MAX_FORECAST_DAYS = 16
MAX_PAST_DAYS = 92


@dataclass(frozen=True, slots=True)
class Order:
    """What to ask for. Days count from the spot's today, as the service counts them."""

    spot: Spot
    variables: Collection[str]
    past_days: int = 1
    forecast_days: int = 8
    model: str | None = None
    cell: Cell = "sea"


def fetch(client: Client, order: Order, now: datetime) -> Gathered:
    forecasts, faults, failed = [], [], []
    for service in SERVICES:
        if variables := sorted(name for name in order.variables if VARIABLES[name].service == service):
            try:
                forecasts.append(_fetch_one(client, service, order, variables, now))
            except ForecastError as error:
                faults.append(str(error))
                if not isinstance(error, UncoveredError):
                    failed.append(service)
    return Gathered(forecasts, faults, failed)


def place_query(service: Service, order: Order) -> dict[str, str]:
    query = {"latitude": f"{order.spot.lat:.4f}", "longitude": f"{order.spot.lon:.4f}", "timezone": "auto"}
    if service == "marine":
        return query | {"cell_selection": "sea"}
    return query | {"cell_selection": order.cell} | ({"models": order.model} if order.model else {})


def _fetch_one(client: Client, service: Service, order: Order, variables: list[str], now: datetime) -> Forecast:
    def zone_of(forecast: Forecast) -> tzinfo:
        return zone_named(order.spot.timezone) or forecast.zone

    def parse(reply: Any) -> tuple[Any, Forecast]:
        return reply, read_reply(reply)

    past, ahead = min(max(order.past_days, 1), MAX_PAST_DAYS), min(max(order.forecast_days, 1), MAX_FORECAST_DAYS)
    query = place_query(service, order)
    shelf = Shelf(url_of(service), service, query)
    kept = shelf.usable(now, zone_of)
    for age, entry, forecast in kept:
        if age < FRESH and entry.covers(variables, past, ahead):
            return forecast
    query |= {"hourly": ",".join(variables), "past_days": str(past), "forecast_days": str(ahead)}
    if service == "weather":
        query["daily"] = "sunrise,sunset"
    try:
        reply, forecast = client.get(service, query, parse)
    except ForecastError:
        if not kept:
            raise
        _, _, fullest = max(kept, key=lambda item: len(set(item[1].variables) & set(variables)))
        return replace(fullest, is_stale=True)
    fetched_at = resolve_now(now, zone_of(forecast))
    shelf.put(Entry(fetched_at=fetched_at, variables=variables, past_days=past, forecast_days=ahead, reply=reply))
    return replace(forecast, fetched_at=fetched_at)
