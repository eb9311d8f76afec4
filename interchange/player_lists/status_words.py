"""What ticket shops, forms and organizers write about whether somebody is coming.

Each list is split at its commas. Case, accents and punctuation do not count, and * stands for any ending.
"""

GONE = """refunded, refund, cancel*, void, voided, deleted, declined, rejected, withdrawn, withdrew, dropped,
    expired, abandoned, chargeback, charged back, not attending, not going, not coming, not playing, no show,
    can't attend, cannot attend, can't make it, can't go, reembols*, devuelt*, anulad*, rechazad*, baja,
    caducad*, no asist*, no viene, rembours*, annul*, refusé*, désist*, ne participe pas, storn*, erstattet,
    rückerstattet, zurückerstattet, abgesagt, abgemeldet, abgelehnt, abgelaufen, nimmt nicht teil, rimborsat*,
    estornad*, geannuleerd, terugbetaald, afgemeld, avbokad, återbetald, refunder*, peruttu, peruutettu,
    anulowan*, zwrócon*, zrušen*, lemondva, iptal*, iade*, dibatalkan, đã hủy, отмен*, возврат*, возвращ*,
    скасован*, ακυρώθηκε, ยกเลิก*, キャンセル*, 参加キャンセル, 返金*, 払い戻し*, 取消*, 取り消し, 不参加,
    欠席, 已取消, 已退款, 退款, 취소*, 환불*, 불참"""
# Probably not coming, but only the organizer knows.
OUTSIDE = """waitlist*, wait list*, waiting list, invited, transferred, failed, spectator*, donation,
    lista de espera, en espera, espectador*, liste d'attente, warteliste, zuschauer, lista d'attesa,
    wachtlijst, キャンセル待ち, 補欠"""
# Beside a word of the first list, these put it in doubt: "Partially refunded".
HEDGES = """partial*, partly, request*, pending, denied, not, no, non, policy, if, may, might, parcial*,
    solicit*, partiel*, teil*, nicht, parzial*"""
COMING = """attending, going, coming, playing, checked in, not checked in, checked out, confirm*, complete*,
    paid, approved, accepted, registered, active, valid, ok, yes, y, true, x, in, free, comp, issued,
    assigned, placed, processing, succe*, fulfilled, attended, present, entered, enrolled, booked, member,
    guest, new, returning, sí, pagad*, inscri*, registrad*, activ*, asiste, asistirá, aprobad*, oui, payé*,
    validé*, ja, bezahlt, bestätigt, angemeldet, abgeschlossen, gültig, confermat*, pagat*, pago, sim,
    betaald, bevestigd, betald, opłacon*, оплачен*, подтвержд*, да, 参加, 出席, 支払い済み, 支払済, 確定,
    完了, はい, 已支付, 已付款, 已确认, 참석, 결제완료"""
NO = "no, n, false, non, nein, não, nee, nej, nie, нет, いいえ"
# Headings of a column in which a tick or a date means that the row is gone: "Cancelled at".
FLAG_FILLERS = "is, was, order, ticket, registration, at, on, date, amount, total, fecha, de, le, am"
# Headings under which "No" means not coming.
COMING_QUESTIONS = """rsvp, attend, attending, attendance, coming, make it, asistencia, asistirás, vienes,
    présence, teilnahme"""
