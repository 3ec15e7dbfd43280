"""Each function here whose first argument is `router` is a value of `bus.routing`.

It is given the router that a packet is in, the router of its destination, the router that it came
from (None at the start), and the network. It returns the next router, or a list of those that the
packet may take, of which it then takes the one with the most room.
"""

from mpesim.helpers.plugin_routing import Network


def my_xy(router: int, destination: int, previous: int | None, network: Network) -> int:
    """Along the row, and then the column."""
    return _steps_closer(router, destination, network)[0]


def my_west_first(
    router: int, destination: int, previous: int | None, network: Network
) -> list[int]:
    """All the way west, if it must go there; and then any shortest way."""
    steps = _steps_closer(router, destination, network)
    goes_west = network.coordinates(destination)[0] < network.coordinates(router)[0]
    return steps[:1] if goes_west else steps


def _steps_closer(router: int, destination: int, network: Network) -> list[int]:
    (x, y), (to_x, to_y) = network.coordinates(router), network.coordinates(destination)
    steps = []
    if to_x != x:
        steps.append(network.router_at(x + (1 if to_x > x else -1), y))
    if to_y != y:
        steps.append(network.router_at(x, y + (1 if to_y > y else -1)))
    return steps
