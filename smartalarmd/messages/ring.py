"""What a ring refuses, and the reasons in the history."""

from smartalarmd.messages.catalogue import Plural, Wording, _

WORDING = {
    "errand_replaced": _("{reason}; {why}, so harder games replaced the errand"),
    "late": _("{why_late}, until {late:span} after it was due"),
    "no_alarm_to_use_up": _("No alarm is set, so there is no ring to use up."),
    "no_ring_to_use_up": _("{who} has no ring ahead that a game could use up."),
    "dismiss_first": Wording(
        _("End it with `alarm dismiss` first."), window="", action="dismiss", button=_("Show the alarm")
    ),
    "stopped": _("the stop phrase was typed"),
    "dismissed": _("it was dismissed"),
    "won": _("the game was won"),
    "card_not_there": _("the card was not there"),
    "won_and_checked": _("{ring} and the awake check answered"),
    "no_check": _("no awake check: {reason}"),
    "phrase_too_soon": _("This alarm is strict. Its phrase is offered in {span:span}."),
    "is_ringing": _("The alarm is ringing."),
    "is_snoozed": _("The alarm is snoozed already."),
    "bring_up_game": Wording(
        _("`alarm dismiss` brings up the game."), window="", action="dismiss", button=_("Show the alarm")
    ),
    "is_resting": _("The alarm is resting between rounds."),
    "check_is_waiting": _("The awake check is waiting."),
    "answer_check": Wording(
        _("Answer it with `alarm dismiss`."), window="", action="dismiss", button=_("Show the alarm")
    ),
    "none_is_ringing": _("No alarm is ringing."),
    "errand_needs_code": _("An errand is won with the code from its card."),
    "won_early": _("won before it rang"),
    "strict_has_no_snooze": _("A strict alarm has no snooze."),
    "snoozes_used": _("No snoozes are left."),
    "has_no_snoozes": _("This alarm has no snoozes."),
    "hush_used": _("This ring has had its minute of silence."),
    "not_an_errand": _("The game that is owed is not an errand."),
    "walk_used": _("This ring has had its quiet spell for the walk."),
    "code_too_soon": _("The next code is taken in {span:span}."),
    "nobody_won": Plural("nobody won in {count} round of ringing", "nobody won in {count} rounds of ringing"),
    "wrong_number": _("That is not the number."),
    "window_kept_failing": _("the window kept failing"),
    "only_the_check": _("Only the awake check ends this alarm now."),
    "unheard": _("the microphone did not hear it, so it was started again on every output"),
    "unheard_there": _("the microphone did not hear it, so it was started again"),
    "was_due": _("Due at {due:clock}, but {why}"),
    "wrong_phrase": _("Those are not the words, so the alarm goes on."),
    "win_the_game": Wording(
        _("Win the game with `alarm dismiss`."), window="", action="dismiss", button=_("Show the alarm")
    ),
    "was_off": _("the machine was off or the daemon was not running"),
    "was_frozen": _("the daemon was frozen"),
    "zone_changed": _("the time zone changed"),
    "was_asleep": _("the machine was asleep"),
    "old_ticket": _("That game is no longer the one that the alarm asks for."),
    "not_a_test": _("This is not a test, so it goes on."),
    "test_ended": _("the test was ended"),
    "clock_jumped": _("the clock jumped ahead"),
    "end_it": Wording(
        _("End it with `alarm dismiss`."), window="", action="dismiss", button=_("Show the alarm")
    ),
    "with_remark": "{reason}; {remark}",
    "plain_tone": _("a plain tone sounded, because {why}"),
    "check_to_come": _("The game is won, and the awake check is still to come."),
    "not_a_won_game": _("{game} is not a game that could have been won."),
    "no_game_to_swap": _("This ring has no game to swap."),
    "errand_not_swapped": _("An errand cannot be swapped. If the card is not here, say so."),
    "swap_too_soon": _("Another game is on offer after {switch_after} s of play."),
    "no_other_game": _("There is no other game to play here."),
    "saved_too_much": _("A game saves at most {most_saved_values} whole numbers, under short names."),
    "not_over": _("An alarm has rung and is not over yet."),
    "test_under_way": _("A test or an early game is under way."),
    "finish_first": Wording(
        _("Finish it with `alarm dismiss` first."), window="", action="dismiss", button=_("Show the alarm")
    ),
    "no_preview": _("A sound cannot be previewed until the ring is over."),
}
