from kozel_lobby.calls.call import Text

TABLE_NEEDS_PLAYERS = Text(
    kk="«{club}»: үстелге ойыншы керек",
    ru="«{club}»: за столом нужны игроки",
    en="“{club}”: a table needs players",
)
