"""Makes bonus lists, records them as paid, and unlinks the ids of those who are owed nothing."""

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from studyserver.participants import audit
from studyserver.participants.erasure import clear_write_ahead_log
from studyserver.participants.models import Identity, participants_of
from studyserver.participants.places import lock_study
from studyserver.payments.bonus import NOTHING, Account, accounts_of
from studyserver.payments.models import BonusList, Payment
from studyserver.studies.models import State, Study


def make_lists(study: Study, actor: object) -> int:
    """One for each platform, of all that is due. Returns how many people are on them."""
    # Worked out before the lock, since answers wait for it on SQLite.
    earners = [account for account in accounts_of(study) if account.payee and account.due]
    with transaction.atomic():
        lock_study(study.pk)
        present = set(participants_of(study).values_list("pk", flat=True))
        given = dict(Payment.objects.filter(bonus_list__study=study).values_list("participant").annotate(Sum("amount")))
        # Whoever was erased or put on a list meanwhile, as by a double click, is left out.
        due = [
            account
            for account in earners
            if account.pk in present and round(given.get(account.pk, NOTHING), 2) == account.paid + account.listed
        ]
        for platform in sorted({account.platform for account in due}):
            made = study.bonus_lists.create(platform=platform)
            payments = Payment.objects.bulk_create(
                Payment(bonus_list=made, participant_id=account.pk, amount=account.due)
                for account in due
                if account.platform == platform
            )
            audit.record(study.pk, actor, "Made a bonus list", _summary(made, payments))
    return len(due)


@transaction.atomic
def close_list(study: Study, pk: int, paid: bool, with_removed: bool, actor: object) -> bool:
    """Records an open list as paid, or discards it, which makes its amounts due again. False if it is not open.

    `with_removed` says whether it was paid before some of its people were erased or made test runs.
    """
    if not (found := study.bonus_lists.select_for_update().filter(pk=pk, paid_at=None).first()):
        return False
    if not with_removed:
        found.payments.exclude(participant__in=participants_of(study)).delete()
    action = "Recorded a bonus list as paid" if paid else "Discarded a bonus list"
    audit.record(study.pk, actor, action, _summary(found, list(found.payments.all())))
    if paid:
        found.paid_at = timezone.now()
        found.save()
    else:
        found.delete()
    return True


def can_unlink(study: Study, account: Account) -> bool:
    """Someone who timed out may still come back and earn, until the study is closed."""
    status = account.status
    may_return = status == "in_progress" or (status == "timed_out" and study.state != State.CLOSED)
    return bool(account.platform_id) and account.is_settled and not may_return


def unlink(study: Study, actor: object) -> int:
    unlinkable = [account.pk for account in accounts_of(study) if can_unlink(study, account)]
    with transaction.atomic():
        count = Identity.objects.filter(participant__in=unlinkable).delete()[0]
        audit.record(study.pk, actor, "Unlinked platform ids", f"People: {count}")
    transaction.on_commit(clear_write_ahead_log)
    return count


def _summary(made: BonusList, payments: list[Payment]) -> str:
    return f"{made}: {sum(payment.amount for payment in payments):.2f} for {len(payments)}"
