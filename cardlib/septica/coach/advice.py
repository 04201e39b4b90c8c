"""Septica's coach and bots. A move's value is the chance that it wins the deal."""

from functools import lru_cache

from cardlib.chance import Chance
from cardlib.game import Move
from cardlib.septica.coach.outlook import chance_of
from cardlib.septica.coach.playouts import as_bits, chance_after
from cardlib.septica.coach.tactics import forgets_the_call, sensible_move
from cardlib.septica.coach.unseen import Sampler
from cardlib.septica.coach.why_play import Plays
from cardlib.septica.view import SepticaView
from cardlib.teaching.coach.advice import Advice, coach_chance, in_the_running, ranked
from cardlib.teaching.coach.bots import Levels

CLEAR_MISTAKE = Plays.clear_lead
# Every move is tried on the first batch of deals, and those still in the running on the others.
BATCHES = (40, 60, 100, 100)
MOST_TURNS = 25_000
SLACK = 0.005  # a lead that would round to nothing


@lru_cache(maxsize=8)
def advise(view: SepticaView) -> tuple[Advice, ...]:
    """Every legal move, best first."""
    if not view.legal_moves():
        return ()
    chance, sampler, usual = coach_chance(view), Sampler(view), sensible_move(view)
    results: dict[Move, list[float]] = {move: [] for move in (usual, *view.legal_moves())}
    running, turns, work = list(results), max(6, view.rules.players + 1), 0
    for batch in BATCHES:
        for _ in range(batch):
            held, stock = sampler.deal(chance)
            *hands, stock_bits, pile = as_bits(*held, stock[::-1], view.pile)
            masks = list(map(sum, hands))
            for move in running:
                value = chance_after(view, move, masks[:], stock_bits[:], pile[:], turns, chance_of)
                results[move].append(value)
        work += batch * len(running) * turns
        sound = {move: results[move] for move in running if not forgets_the_call(view, move)}
        running = list(in_the_running(sound, errors=3))
        if (len(running) == 1 and batch != BATCHES[0]) or work > MOST_TURNS:
            break

    return ranked(results, Plays(view), SLACK)


def guess(view: SepticaView, chance: Chance) -> Move:
    """Plays any card that goes, and names any suit. It never forgets to call "Ultima!"."""
    plays = [m for m in view.legal_moves() if m.cards and not forgets_the_call(view, m)]
    return chance.pick(plays or view.legal_moves())


bot = Levels(guess, sensible_move, Plays, advise).bot
