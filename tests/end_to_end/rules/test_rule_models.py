"""The published models that ship as rules, each against its equations in NumPy and its known result."""

import numpy as np
import pytest
from murmur import Flock

from driver import ROOT

pytestmark = pytest.mark.filterwarnings("error")


def state_of(flock):
    return flock.positions.astype(float), flock.velocities.astype(float)


def pairs_in(places, size=None):
    """Offsets from each to each other, and their lengths, which are infinite from one to itself."""
    offsets = places[None] - places[:, None]
    if size is not None:
        offsets -= np.round(offsets / size) * size
    return offsets, np.linalg.norm(offsets, axis=2) + np.diag(np.full(len(places), np.inf))


def unit(vectors):
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-300)


def stepped(flock, steps=1):
    flock.step(steps)
    return flock


def test_netlogos_birds_turn_as_its_procedures_say():
    flock = stepped(Flock(ROOT / "examples/netlogo.toml"), 60)
    places, velocities = state_of(flock)
    offsets, lengths = pairs_in(places, 71)

    def bearing(vector):
        return np.degrees(np.arctan2(vector[..., 0], vector[..., 1]))

    def turn_at_most(heading, to, away_from, most):
        return heading + np.clip((to - away_from + 180) % 360 - 180, -most, most)

    headings, expected = bearing(velocities), []
    for heading, offset, length in zip(headings, offsets, lengths, strict=True):
        mates = length < 5
        if length.min() < 1:
            heading = turn_at_most(heading, heading, headings[length.argmin()], 1.5)
        elif mates.any():
            heading = turn_at_most(heading, bearing(unit(velocities[mates]).sum(0)), heading, 5)
            heading = turn_at_most(heading, bearing(unit(offset[mates]).sum(0)), heading, 3)
        expected.append([np.sin(np.radians(heading)), np.cos(np.radians(heading))])
    assert 20 < (lengths.min(1) < 1).sum() < 280
    assert stepped(flock).velocities == pytest.approx(np.array(expected), abs=1e-4)


def test_a_well_mixed_epidemic_follows_kermack_and_mckendricks_curve():
    count, recovery, ratio = 3000, 0.05, 3
    chance = ratio * recovery / count
    keys = {"rule.contact": 1e4, "rule.infection": chance, "rule.recovery": recovery, "rule.waning": 0}
    flock = Flock("epidemic", count=count, set=keys)
    flock.write(species=np.arange(flock.count) < 150)
    well, ill = flock.count - 150, 150
    for _ in range(150):
        caught = well * (1 - (1 - chance) ** ill)
        well, ill = well - caught, ill * (1 - recovery) + caught
        totals = stepped(flock).statistics()
        assert [totals["total_susceptible"], totals["total_infected"]] == pytest.approx([well, ill], abs=120)
    assert totals["total_recovered"] == (flock.species == 2).sum() > 0.9 * count


def test_an_epidemic_spreads_only_by_contact_and_more_contacts_spread_it_more():
    flock = Flock("epidemic", count=3000, set={"world.size": [300, 300], "rule.infection": 0.2})
    is_ill = np.arange(flock.count) % 3 == 0
    flock.write(species=is_ill)
    contacts = (pairs_in(state_of(flock)[0], 300)[1] < flock["rule.contact"])[~is_ill] @ is_ill.astype(int)
    caught = stepped(flock).species[~is_ill] == 1
    assert not caught[contacts == 0].any()
    for some in (contacts == 1, contacts == 3, contacts > 3):
        chances = 1 - 0.8 ** contacts[some]
        assert abs(caught[some].sum() - chances.sum()) < 3 * np.sqrt((chances * (1 - chances)).sum())


def test_walkers_feel_the_gradient_of_helbing_and_molnars_potentials():
    flock = stepped(Flock("lanes", count=400), 100)
    (places, velocities), tick = state_of(flock), 0.05
    velocities /= tick
    offsets, lengths = pairs_in(places, [64, 36])
    ways, paces = np.where(flock.species[:, None] == 0, [1, 0], [-1, 0]), flock.memory["pace"][:, None]

    def potential(away):
        strides = 2 * (velocities[None] - velocities[:, None])
        around = np.linalg.norm(away, axis=2) + np.linalg.norm(away - strides, axis=2)
        squared = around**2 - np.linalg.norm(strides, axis=2) ** 2
        return 2.1 * np.exp(-0.5 * np.sqrt(np.abs(squared)) / 0.3)

    nudges = 1e-7 * np.eye(2)
    forces = np.stack([(potential(-offsets - by) - potential(-offsets + by)) / 2e-7 for by in nudges], axis=2)
    weights = np.where((unit(-forces) * ways[:, None]).sum(2) >= np.cos(np.radians(100)), 1, 0.5)
    push = (forces * (weights * (lengths < 5))[..., None]).sum(1)
    push[:, 1] += 50 * (np.exp((1.5 - places[:, 1]) / 0.2) - np.exp((places[:, 1] - 34.5) / 0.2))
    wanted = velocities + tick * ((paces * ways - velocities) / 0.5 + push)
    expected = unit(wanted) * np.minimum(np.linalg.norm(wanted, axis=1, keepdims=True), 1.3 * paces)
    # Head on, the ellipse is a line, and the force's direction hangs on the last bits.
    is_plain = np.where(lengths < 5, potential(-offsets), 0).max(1) < 2.1 * np.exp(-0.05 / 0.3)
    assert is_plain.mean() > 0.8
    assert (stepped(flock).velocities / tick)[is_plain] == pytest.approx(expected[is_plain], abs=1e-3)


def test_two_crowds_sort_themselves_into_lanes():
    def share_ahead_going_the_same_way(flock):
        offsets, _ = pairs_in(state_of(flock)[0], [64, 36])
        in_line = (np.abs(offsets[..., 1]) < 0.4) & (np.abs(np.abs(offsets[..., 0]) - 5) < 4)
        return (flock.species[None] == flock.species[:, None])[in_line].mean()

    flock = Flock("lanes")
    assert share_ahead_going_the_same_way(flock) == pytest.approx(0.5, abs=0.05)
    assert share_ahead_going_the_same_way(stepped(flock, 1000)) > 0.9


def test_a_crowd_at_a_door_feels_helbing_farkas_and_vicseks_forces():
    flock = stepped(Flock("door", set={"rule.haste": 3}), 8000)
    (places, velocities), tick = state_of(flock), 0.001
    velocities /= tick
    radii = flock.memory["radius"].astype(float)

    def force(offsets, overlaps, slips):
        normals = -unit(offsets)
        tangents = normals[..., ::-1] * [-1, 1]
        squeezes = np.maximum(overlaps, 0)
        rubs = 2.4e5 * squeezes * (slips * tangents).sum(-1)
        pushes = 2000 * np.exp(overlaps / 0.08) + 1.2e5 * squeezes
        return pushes[..., None] * normals + rubs[..., None] * tangents

    offsets, lengths = pairs_in(places)
    overlaps = radii[None] + radii[:, None] - lengths
    forces = force(offsets, overlaps, velocities[None] - velocities[:, None]).sum(1)
    to_wall = np.column_stack([17.95 - places[:, 0], np.zeros(len(places))])
    forces += force(to_wall, radii - to_wall[:, 0], -velocities)
    expected = velocities + tick * ((3 * unit([18, 7.5] - places) - velocities) / 0.5 + forces / 80)
    # The wall is flat only away from the door, and the world's edges bounce.
    is_plain = (places[:, 0] < 16.5) | (places[:, 0] < 18) & (np.abs(places[:, 1] - 7.5) > 1)
    is_plain &= np.abs(places[:, 1] - 7.5) < 7.4
    assert overlaps.max() > 0.01 and (radii > to_wall[:, 0] - 0.05)[is_plain].any()
    assert (stepped(flock).velocities / tick)[is_plain] == pytest.approx(expected[is_plain], abs=1e-3)


def test_at_a_door_faster_is_slower():
    """Figure 1c of the paper has the room empty soonest at a desired speed of 1.5 metres a second."""

    def exits_at(haste):
        return stepped(Flock("door", set={"rule.haste": haste}), 50_000).statistics()["total_exits"]

    assert exits_at(1.5) > 1.4 * max(exits_at(0.6), exits_at(4))


def test_sheep_and_dog_follow_stromboms_rules():
    flock = Flock("sheepdog", set={"rule.noise": 0, "food.path": "still", "food.position": [60, 40]})
    modes = set()
    for _ in range(60):
        places, _ = state_of(stepped(flock, 9))
        sheep, dog, center = places[:-1], places[-1], places[:-1].mean(0)
        offsets, lengths = pairs_in(sheep)
        headings = np.column_stack([flock.memory["heading.x"], flock.memory["heading.y"]])[:-1]
        repulsion = unit(-(unit(offsets) * (lengths < 2)[..., None]).sum(1))
        urges = 0.5 * headings + 1.05 * unit(center - sheep) + 2 * repulsion + unit(sheep - dog)
        spreads, from_dog = np.linalg.norm(sheep - center, axis=1), np.linalg.norm(sheep - dog, axis=1)
        stray = sheep[spreads.argmax()]
        collects = spreads.max() > 2 * 100 ** (2 / 3)
        post = stray + 2 * unit(stray - center) if collects else center + 2 * 10 * unit(center - [60, 40])
        expected = np.vstack([unit(urges), 1.5 * unit(post - dog) * (from_dog.min() >= 6)])
        is_compared = np.append(from_dog < 65, True) & (np.abs(places - [160, 90]) < [135, 65]).all(1)
        assert stepped(flock).velocities[is_compared] == pytest.approx(expected[is_compared], abs=1e-3)
        modes.add(collects)
    assert modes == {True, False}


@pytest.mark.parametrize("seed", range(3))
def test_the_dog_brings_the_whole_flock_to_its_goal(seed):
    flock = Flock("sheepdog", seed=seed, set={"food.path": "still", "food.position": [60, 40]})
    sheep = flock.trajectory(2000, every=20)[:, :-1, :2]
    has_arrived = np.linalg.norm(sheep.mean(1) - [60, 40], axis=1) < 10
    assert np.linalg.norm(sheep - [60, 40], axis=2).max(1)[has_arrived].min() < 2 * 100 ** (2 / 3)


def test_particle_life_follows_its_matrix():
    likes = np.random.default_rng(2).uniform(-1, 1, (6, 6))
    flock = stepped(Flock("life", count=900, set={"rule.likes": likes, "world.size": [800, 500]}), 30)
    places, velocities = state_of(flock)
    offsets, lengths = pairs_in(places, [800, 500])
    reaches = lengths / 100
    liking = likes[np.ix_(flock.species, flock.species)] * np.interp(reaches, [0.3, 0.65, 1], [0, 1, 0])
    forces = (unit(offsets) * (liking + np.interp(reaches, [0, 0.3], [-2, 0]))[..., None]).sum(1)
    assert stepped(flock).velocities == pytest.approx(0.8 * velocities + 0.04 * forces, abs=1e-4)
