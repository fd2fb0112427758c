"""The fitted weights by which a bot foresees the others' play within a round."""

from typing import final


@final
class Tactics:
    """Those that are not shares are in points."""

    def __init__(self, weights: dict[str, float]) -> None:
        # The share of a crowd that is there when a worker is cashed, and when one pays for it.
        self.rivals_at_cash = weights["rivals_at_cash"]
        self.rivals_at_toll = weights["rivals_at_toll"]
        self.late_rivals_at_cash = weights["late_rivals_at_cash"]  # once nothing is left to place
        self.late_rivals_at_toll = weights["late_rivals_at_toll"]
        self.cash_fading = weights["cash_fading"]  # for each turn ahead
        self.toll_fading = weights["toll_fading"]
        self.own_at_cash = weights["own_at_cash"]
        self.own_at_toll = weights["own_at_toll"]
        self.coming_at_cash = weights["coming_at_cash"]
        self.coming_at_toll = weights["coming_at_toll"]
        # For each pound that a plan has yet to find, with workers left to place and without.
        self.early_debt = weights["early_debt"]
        self.late_debt = weights["late_debt"]
        self.lobbying = weights["lobbying"]  # for spending its use
        # How much less of a threat to a card such a rival is.
        self.poor_rival = weights["poor_rival"]
        self.placing_rival = weights["placing_rival"]  # for each worker left to place

        # Placing a worker.
        self.placing = weights["placing"]
        self.placing_for_each_worker = weights["placing_for_each_worker"]
        self.placing_before_late_event = weights["placing_before_late_event"]
        self.placing_late = weights["placing_late"]
        self.card_share = weights["card_share"]  # of what an uncontested card adds to the cash
        self.character_share = weights["character_share"]
        self.card_contest = weights["card_contest"]  # by each rival beside it
        self.token_contest = weights["token_contest"]
        self.coming_contest = weights["coming_contest"]
        self.contest_for_each_worker = weights["contest_for_each_worker"]
        self.prize_contest = weights["prize_contest"]  # for each point that the card gains
        self.printed_points = weights["printed_points"]
        self.second_card = weights["second_card"]
        self.second_crowd = weights["second_crowd"]
        self.cash_share = weights["cash_share"]
        self.each_pound = weights["each_pound"]
        self.beside_own_card = weights["beside_own_card"]
        self.beside_own_cash = weights["beside_own_cash"]
        self.beside_rivals = weights["beside_rivals"]
        self.beside_many_gaps = weights["beside_many_gaps"]
        self.beside_dear_card = weights["beside_dear_card"]
        self.staying = weights["staying"]  # against ending Phase I with a worker left to place
        self.forgone = weights["forgone"]  # share of a placement, for each further worker

        # The order of the other moves.
        self.activating = weights["activating"]
        self.card_urgency = weights["card_urgency"]  # share of a contested card's gain
        self.token_urgency = weights["token_urgency"]
        self.denial = weights["denial"]  # for taking a contested card
        self.toll_now = weights["toll_now"]  # for each pound that waiting may save
        self.building_early = weights["building_early"]
        self.cashing = weights["cashing"]
        self.cash_now = weights["cash_now"]  # for each rival who may leave
        self.cash_later = weights["cash_later"]  # for each who may come
        self.cash_to_pay = weights["cash_to_pay"]  # share of a card that waits for the money
        self.cash_to_clear = weights["cash_to_clear"]
        self.using = weights["using"]
        self.using_workers = weights["using_workers"]
        self.event = weights["event"]
        self.recruit_while_placing = weights["recruit_while_placing"]
