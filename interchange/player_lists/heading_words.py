"""The words that people, ticket shops and form tools put above a list's columns.

Each list is split at its commas. Case, accents, spaces and punctuation do not count.
"""

from interchange.player_lists.model import Role

HOLDS = {
    Role.NAME: """name, names, full name, display name, real name, legal name, first and last name,
        name and surname, last first, first last, nombre, nombres, nombre completo, nombre real, nom,
        nom complet, nome, nome completo, vollständiger name, vor und nachname, naam, volledige naam,
        voor en achternaam, navn, fulde navn, fullt navn, namn, fullständigt namn, nafn, koko nimi,
        imię i nazwisko, nazwisko i imię, celé jméno, jméno, teljes név, nume, nume complet, vardas, vārds,
        ad soyad, adı soyadı, nama lengkap, họ và tên, họ tên, tên người chơi, pangalan, имя, полное имя, фио,
        ім'я, піб, име, όνομα, ονοματεπώνυμο, שם, שם מלא, الاسم, اسم, الاسم الكامل, نام, नाम, ชื่อ,
        ชื่อ-นามสกุล, ชื่อ-สกุล, 氏名, 名前, 姓名, 名字, 本名, 表示名, フルネーム, 이름, 성명, 성함""",
    Role.FIRST_NAME: """first, first name, first names, name first, given name, given names, forename, fname,
        middle name, primer nombre, segundo nombre, nombre de pila, prénom, vorname, primeiro nome,
        nome próprio, voornaam, fornavn, förnamn, etunimi, imię, křestní jméno, keresztnév, prenume,
        nama depan, שם פרטי, الاسم الأول, 名""",
    Role.LAST_NAME: """last, last name, last names, name last, surname, surnames, family name, lname,
        apellido, apellidos, primer apellido, segundo apellido, apellido 1, apellido 2, apellido paterno,
        apellido materno, cognoms, nom de famille, nachname, familienname, cognome, sobrenome, último nome,
        achternaam, efternavn, etternavn, efternamn, sukunimi, nazwisko, příjmení, priezvisko, vezetéknév,
        nume de familie, prezime, pavardė, uzvārds, soyad, soyadı, nama belakang, фамилия, прізвище, επώνυμο,
        שם משפחה, اسم العائلة, นามสกุล, 姓, 苗字, 姓氏, 성""",
    Role.LABEL: "label, etiqueta",
    Role.COMMANDER: """commander, commanders, comandante, comandantes, commandant, kommandeur, командир,
        統率者, 指挥官, 指揮官, 커맨더""",
    Role.ARCHETYPE: """archetype, archetypes, deck archetype, deck name, deck type, arquetipo,
        nombre del mazo, archétype, archetyp, archetipo, アーキタイプ""",
    Role.DECKLIST: """decklist, decklists, deck url, deck link, link to deck, link to your deck, deck, list,
        moxfield, archidekt, lista, mazo, baraja, liste, deckliste, mazzo, baralho, talia, деклист, колода,
        デッキ, デッキリスト, 牌表, 덱, 덱리스트""",
    Role.AWARDED_BYES: "byes, bye, awarded byes, earned byes, byes awarded, descansos, byes concedidos",
    Role.TAGS: "tags, tag, keep apart, keep apart tags, etiquetas",
    Role.IGNORED: """email, email address, mail, correo, correo electrónico, courriel, adresse e-mail,
        e-mail-adresse, メールアドレス, 邮箱, 이메일, почта, phone, phone number, mobile, teléfono, téléphone,
        telefon, telefone, 電話番号, телефон, id, player id, no, number, número, timestamp, marca temporal,
        horodateur, zeitstempel, carimbo de data/hora, タイムスタンプ, date, fecha, datum, paid, pagado,
        notes, notas, comments, rank, points, puntos, team, equipo, club, country, país, status, table,
        mesa""",
}
# These mean "name" too, but somebody may be called so.
ALSO_NAMES = "nev, ime, nimi, nama, meno, ten, isim"

ATTENDEE = """attendee, attendees, participant, participants, entrant, competitor, registrant,
    ticket for, ticket holder,
    asistente, asistentes, participante, participantes, teilnehmer, teilnehmerin, teilnehmende, partecipante,
    partecipanti, deelnemer, deelnemers, deltager, deltaker, deltagare, osallistuja, uczestnik, uczestnika,
    účastník, účastníka, résztvevő, katılımcı, peserta, участник, участники, участника, учасник, 参加者,
    参赛者, 參賽者, 참가자"""
PLAYER = """player, players, jugador, jugadora, jugador a, jugadores, jogador, jogadores, joueur, joueurs,
    spieler, giocatore, giocatori, speler, spelers, spiller, spelare, pelaaja, gracz, gracza, gracze, hráč,
    játékos, oyuncu, pemain, người chơi, игрок, игроки, игрока, гравець, παίκτης, שחקן, اللاعب, ผู้เล่น,
    プレイヤー, プレーヤー, 選手, 选手, 玩家, 선수, 플레이어"""
BUYER = """buyer, purchaser, customer, booker, payer, purchased by, ordered by, booked by, comprador,
    compradora, cliente, acheteur, client, käufer, käuferin, besteller, kunde, acquirente, koper, klant,
    kupujący, kupującego, покупатель, покупателя, 購入者, 注文者, 구매자, 购买者"""
# These say whose name it is only beside "name".
OF_TICKET = "guest, ticket, badge, billet, billete, biglietto, ingresso"
OF_ORDER = """order, billing, shipping, invoice, invoice address, booking, contact, facturación, envío,
    commande, facturation, kunden, rechnung, rechnungsadresse"""
FILLERS = """what, what's, which, who, is, are, will, be, you, your, the, my, please, enter, type, paste,
    submit, here, playing, to, of, or, and, s, link, url, cuál, es, tu, su, de, del, la, el, y, enlace, a,
    quel, est, votre, ton, du, l, et, lien, vers, wie, ist, lautet, dein, deine, ihr, des, der, und, in, qual,
    é, o, seu, do, da, il, tuo, dell, wat, je, jouw, uw, van, twoje, ваше, и, お, ご, の, 您的, 你的,
    on, for, bringing, using, play, を入力してください, をご記入ください, を教えてください, 使用する"""

# What a player is called where the list has no name for them, the better first.
HANDLES = """short gamertag, gamertag, nickname, screen name, handle, alias, ign, in-game name, apodo, pseudo,
    pseudonyme, spitzname, soprannome, bijnaam, никнейм, ニックネーム, ハンドルネーム, 昵称, 暱稱, 닉네임,
    username, user, usuario, nombre de usuario, benutzername, nom d'utilisateur, ユーザー名"""
# Words that make a heading an account's name, and not a person's.
SERVICES = "discord, arena, mtga, mtgo, jinteki, jnet, spelltable, twitch, twitter, telegram, instagram"
# Words that make a heading with "name" in it the name of something else, or of somebody else.
OTHER_THINGS = """deck, team, event, tournament, store, file, club, company, product, item, lineitem, ticket,
    card, commander, school, city, venue, group, emergency, parent, guardian, partner, teammate, friend, mazo,
    equipo, evento, torneo, tienda, empresa, producto, tutor, équipe, événement, veranstaltung, kana,
    furigana, カナ, かな, フリガナ, ふりがな"""

STATUS = """status, rsvp, attendance, estado, estatus, asistencia, statut, état, stato, situação, stav,
    tila, állapot, durum, статус, состояние, κατάσταση, สถานะ, ステータス, 状態, 状況, 出欠, 状态, 狀態,
    상태"""
# Words that make it the status of something else.
OTHER_STATUS = """check, checkin, checked, fulfillment, fulfilment, shipping, delivery, email, marketing,
    marital, civil, member, membership, deck, decklist"""
QUANTITY = """quantity, qty, tickets, number of tickets, lineitem quantity, cantidad, quantité, anzahl, menge,
    quantità, quantidade, aantal, 枚数, 数量"""

PHONE = """phone, telephone, tel, mobile, cell, cellphone, whatsapp, teléfono, móvil, celular, téléphone,
    portable, telefon*, telefoon*, handy*, mobil*, cellulare, telemóvel, puhelin*, телефон*, 電話*, 携帯*,
    电话*, 手机*, 전화*, 휴대폰*"""
# These name a publisher's ID by themselves, and `GAMES` do so beside one of `ID_WORDS`.
PUBLISHERS = "dci, wizards, wotc, konami, cossy, bandai, publisher id, id del editor"
GAMES = "pokémon, pop, gem, card game, tcg, yu-gi-oh, yugioh, ravensburger, riot, bushiroad, bushi navi"
ID_WORDS = "id, number, no, nr, número, numéro, nummer, account, cuenta"
PLAYER_ID = "player id, playerid, id de jugador, id del jugador, spieler id, id joueur"
# Words that make a contact detail the buyer's, and those that make it nobody's on the list.
OF_PAYMENT = "order, billing, shipping, invoice, booking, paypal, facturación, envío, facturation, rechnung*"
SOMEBODY_ELSE = """emergency, parent*, guardian*, partner*, teammate*, friend*, captain*, company, organizer*,
    organiser*, referred, emergencia, tutor, padre, madre, urgence, notfall*"""
