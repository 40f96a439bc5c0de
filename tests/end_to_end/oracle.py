"""One step of each model in double precision, from the formulas in docs/models.md and not from the rules."""

import numpy as np

LARGEST_TERM = {2: 186413, 3: 62137}
STEER = {
    "max_speed": 3,
    "min_speed": 0,
    "max_force": 0.05,
    "sight": 50,
    "separation_radius": 25,
    "view_angle": 360,
    "separation": 1.5,
    "alignment": 1,
    "cohesion": 1,
    "separation_falloff": "inverse",
    "alignment_mode": "heading",
    "damping": False,
    "nearest": 0,
}


def length(u):
    return np.sqrt(np.einsum("...i,...i", u, u))[..., None]


def unit(u):
    lengths = length(u)
    return u / np.where(lengths > 0, lengths, 1)


def limit(u, most):
    return np.where(length(u) > most, unit(u) * most, u)


def offsets(p, size=None):
    """o[i, j] and its length, which is infinite from a boid to itself. With `size`, edges wrap."""
    o = p[None, :] - p[:, None]
    if size is not None:
        o -= np.round(o / size) * size
    return o, length(o) + np.diag(np.full(len(p), np.inf))[..., None]


def in_view(o, v, degrees):
    if degrees >= 360:
        return np.full((*o.shape[:2], 1), True)
    return np.einsum("ijk,ik->ij", unit(o), unit(v))[..., None] >= np.cos(np.radians(degrees / 2))


def only_nearest(d, heeded, nearest):
    """The distances, made infinite past each boid's `nearest` among those that it would heed."""
    if nearest == 0:
        return d
    last = np.sort(np.where(heeded, d, np.inf), axis=1)[:, nearest - 1 : nearest]
    return np.where(d <= last, d, np.inf)


def clear_of_thresholds(p, v, size, radii, view_angle=360, nearest=0):
    """The boids that have no other within rounding of the edge of a range, or of their view."""
    o, d = offsets(p, size)
    doubtful = (abs(d / radii - 1) < 1e-5).any(-1, keepdims=True)
    doubtful |= (in_view(o, v, view_angle - 1e-3) != in_view(o, v, view_angle + 1e-3)) & (d < max(radii))
    if nearest:
        # Only the nearest matter, and the next after them must not be nearly as near.
        heeded = (d < min(radii)) | ((d < max(radii)) & in_view(o, v, view_angle))
        last, following = np.sort(np.where(heeded, d, np.inf), axis=1)[:, nearest - 1 : nearest + 1, 0].T
        doubtful &= d <= last[:, None, None]
        doubtful[np.isfinite(last) & (following < last * (1 + 1e-4))] = True
    return ~doubtful.any((1, 2))


def steer(p, v, size=None, food=(0, 0), terrain=0, whole_pushes=False, **given):
    """`food` is a weight and a place; `terrain` is its weight times the slope at each boid.

    Also gives the most that rounding each neighbour's term to an integer could change each velocity.
    `whole_pushes` does that rounding to the terms of separation.
    """
    k = STEER | given

    def force(change, weight):
        share = min(0.4 / abs(weight), 1) if k["damping"] and weight else 1
        return weight * limit(change * share, k["max_force"])

    def toward(u, weight):
        return np.where(length(u) > 0, force(k["max_speed"] * unit(u) - v, weight), 0)

    o, d = offsets(p, size)
    radius = k["separation_radius"]
    d = only_nearest(d, (d < radius) | ((d < k["sight"]) & in_view(o, v, k["view_angle"])), k["nearest"])
    seen = (d < k["sight"]) & in_view(o, v, k["view_angle"])
    push = radius / np.maximum(d, radius / 256) if k["separation_falloff"] == "inverse" else 1
    fade = 1 - np.minimum(d / radius, 1) ** 2 if k["damping"] else 1
    largest_push = 256 if k["separation_falloff"] == "inverse" else 1
    least_push = largest_push / LARGEST_TERM[p.shape[1]]
    pushes = -unit(o) * push * fade * (d < radius)
    away = (np.trunc(pushes / least_push) * least_push if whole_pushes else pushes).sum(1)
    strength = np.minimum(2 * length(away), 1) if k["damping"] else 1
    separation = toward(away, k["separation"]) * strength
    headings = (v[None] * seen).sum(1)
    alignment = toward(headings, k["alignment"])
    if k["alignment_mode"] == "velocity":
        alignment = force(headings / np.maximum(seen.sum(1), 1) - v, k["alignment"]) * seen.any(1)
    a = separation + alignment + toward((o * seen).sum(1), k["cohesion"]) + toward(food[1] - p, food[0])
    new = limit(v + a + k["max_force"] * terrain, k["max_speed"])

    def slack_of(total, terms, largest, weight):
        """A sum that nearly cancels has an uncertain direction. `largest` is the largest term's value."""
        rounding = terms.sum(1) * np.sqrt(p.shape[1]) * largest / LARGEST_TERM[p.shape[1]]
        change = k["max_speed"] * rounding / np.maximum(length(total), 1e-30)
        limiting = np.minimum(k["max_force"] / length(k["max_speed"] * unit(total) - v), 1)
        return abs(weight) * np.minimum(change * limiting, 2 * k["max_force"])

    slack = slack_of(away, d < radius, largest_push, k["separation"])
    slack += slack_of(headings, seen, 4, k["alignment"]) + slack_of(
        (o * seen).sum(1), seen, k["sight"], k["cohesion"]
    )
    lengthening = np.maximum(k["min_speed"] / length(new), 1)
    return new * lengthening, slack * lengthening


def forage(p, v, food, terrain_weight, slope, speed=10, turn=0.75):
    want = unit(food[0] * unit(food[1] - p) + terrain_weight * unit(slope))
    return speed * unit((1 - turn) * unit(v) + turn * want)


def roost(p, v, flying, rate, pull=2, inertia=0.1, proximity=5, distance=5, max_speed=15):
    """Velocities come and go in units a step."""
    v = v * rate
    o, d = offsets(p)
    a = pull * (p[flying].mean(0) - p) + inertia * v[flying].mean(0) - proximity * (o * (d < distance)).sum(1)
    return limit(v + a / rate, max_speed) / rate


def vicsek(p, v, size, speed=0.03, radius=1):
    """Without its noise."""
    _, d = offsets(p, size)
    return speed * unit(unit(v) + (unit(v)[None] * (d < radius)).sum(1))


def couzin(p, v, size, speed=0.3, repulsion=1, orientation=1, attraction=14, view_angle=270, max_turn=4):
    """Without its noise."""
    o, d = offsets(p, size)
    heading = unit(v)
    seen = in_view(o, v, view_angle) & (d >= repulsion)
    orients = seen & (d < repulsion + orientation)
    attracts = seen & ~orients & (d < repulsion + orientation + attraction)
    social = unit((heading[None] * orients).sum(1) + heading * orients.any(1)) + unit(
        (unit(o) * attracts).sum(1)
    )
    want = np.where((d < repulsion).any(1), -(unit(o) * (d < repulsion)).sum(1), social)
    want = np.where(length(want) > 0, unit(want), heading)
    ahead = (want * heading).sum(-1, keepdims=True)
    angle = np.minimum(np.arccos(np.clip(ahead, -1, 1)), np.radians(max_turn))
    return speed * (heading * np.cos(angle) + unit(want - heading * ahead) * np.sin(angle))


UP = np.array([0.0, 1, 0])
GRAVITY = 9.81


def dot(a, b):
    return (a * b).sum(-1, keepdims=True)


def mean_of(terms, chosen):
    return (terms * chosen).sum(1) / np.maximum(chosen.sum(1), 1)


def bearing(v):
    right = unit(np.cross(unit(v), UP))
    return unit(v), right, np.cross(right, unit(v))


def starling_steering(p, v, bank, roost, seconds, rolling):
    """With the default keys and no noise. Velocities are in m/s, and `bank` and `rolling` are columns.

    Also gives which birds have no other within rounding of the edge of their view, their nearest or a range.
    """
    forward, right, up = bearing(v)
    o, d = offsets(p)
    heeded = np.isfinite(only_nearest(d, d < 30, 7)) & (d < 30)
    angle = np.degrees(np.arctan2(abs(dot(o, right[:, None])), dot(o, forward[:, None])))
    seen = heeded & (angle <= 125)
    t = np.clip((d - 0.4) / 2.1, 0, 1)
    ease = t**3 * (6 * t**2 - 15 * t + 10)
    a = -18 * mean_of((1 - ease) * unit(o), heeded & (d < 2.5))
    a += 13 * length(mean_of(unit(o), heeded)) * mean_of(ease * unit(o), seen)
    a += 45 * (unit((v * seen).sum(1)) - forward) * seen.any(1)
    lag = mean_of((bank - bank[:, None]) * ~rolling, seen) * ~rolling
    a += 22 * lag * (right * np.cos(bank) - up * np.sin(bank)) + (10 - length(v)) * forward

    level = (roost - p) * [1, 0, 1]
    reach = max(1.7 * len(p) ** (1 / 3), 25)
    side = dot(unit(level), right) - 0.5
    a += (
        0.12
        * np.maximum(length(level) - reach, 0)
        * (1 - dot(forward, unit(level)))
        / 2
        * np.sign(side)
        * right
    )
    waves = level / (70 + 2.2 * reach) @ [[0.8, 0.8], [0, 0], [0.6, -1.1]] + seconds / 45 * np.array([1, 0.7])
    height = roost[1] + 0.55 * reach * np.sin(2 * np.pi * waves) @ [0.6, 0.4]
    a[:, 1] += 0.6 * np.clip(height - p[:, 1], -10, 10)

    seventh, eighth = np.sort(d[..., 0], axis=1)[:, 6:8].T
    doubtful = (heeded & ((abs(angle - 125) < 1e-2) | (abs(d - 2.5) < 1e-4))).any((1, 2))
    return limit(a, 25), ~doubtful & (eighth > seventh * (1 + 1e-4)) & (abs(side[:, 0]) > 1e-4)


def starling_escape(p, hunter, its_velocity, stoops):
    o, path = hunter - p, unit(its_velocity)
    urgency = np.maximum(1 - length(o) / 20, 0) * (1 if stoops else 0.2)
    return -40 * urgency * unit(o - 0.75 * dot(o, path) * path)


def flight(v, bank, steering, dt, speed=10):
    """The next velocity and bank."""
    forward, right, up = bearing(v)
    carried = GRAVITY * np.minimum(length(v) / speed, 1.5) ** 2
    lift = carried * up[:, 1:2] * (up * np.cos(bank) + right * np.sin(bank))
    pushed = v + dt * (steering + lift + (GRAVITY - carried) / 3.3 * forward - GRAVITY * UP)
    rolled = bank + 0.32 * dt * (dot(steering, right) - np.minimum(carried, 12.5) * np.sin(bank))
    return unit(pushed) * np.clip(length(pushed), speed / 2, 1.5 * speed), np.clip(rolled, -1.5, 1.5)


def structure(p, v):
    """The statistics of docs/measuring.md, from every pair."""
    o, d = offsets(p)
    d = d[..., 0]
    to_nearest = o[np.arange(len(p)), d.argmin(1)]
    nearest = length(to_nearest).mean()
    group = np.arange(len(p))
    while (group != (joined := np.minimum(np.where(d <= 4 * nearest, group, len(p)).min(1), group))).any():
        group = joined
    first, second = np.triu_indices(len(p), 1)
    apart, u = d[first, second], v - v.mean(0)
    bins = np.minimum((20 * apart / apart.max()).astype(int), 19)
    products = dot(u[first], u[second])[:, 0]
    r, c = np.array([(apart[bins == k].mean(), products[bins == k].mean()) for k in np.unique(bins)]).T
    falls = [
        r[k] + (r[k + 1] - r[k]) * c[k] / (c[k] - c[k + 1]) for k in range(len(c) - 1) if c[k] > 0 >= c[k + 1]
    ]
    emptiest = np.linalg.eigh(unit(to_nearest).T @ unit(to_nearest))[1][:, 0]
    ranges = np.ptp(p @ np.linalg.eigh(np.cov(p.T))[1], axis=0)
    in_3d = [(0, 0), (0, 3 - p.shape[1])]
    spins = np.cross(np.pad(unit(p - p.mean(0)), in_3d), np.pad(unit(v), in_3d))
    return {
        "polarization": np.linalg.norm(unit(v).mean(0)),
        "milling": np.linalg.norm(spins.mean(0)),
        "mean_speed": length(v).mean(),
        "nearest_distance": nearest,
        "groups": len(np.unique(group)),
        "largest_group": np.bincount(group).max() / len(p),
        "extent": apart.max(),
        "correlation_length": falls[0] if falls else np.nan,
        "anisotropy": (emptiest @ unit(v.mean(0))) ** 2,
        "elongation": ranges.max() / ranges.min(),
    }
