"""Every screen's address. A screen is imported when it is first opened, so a door starts quickly.

Opening an address twice does no more than opening it once, so a browser may reload or reconnect.
"""

ROUTES = {
    "/": "door.screens.main_menu:MainMenu",
    "/news": "door.screens.news:News",
    "/high-scores": "door.screens.scores:HighScores",
    "/high-scores/<word>/<word>": "door.screens.scores:HighScores",
    "/fame": "door.screens.scores:HallOfFame",
    "/players": "door.screens.players:WhosOn",
    "/players/<number>": "door.screens.players:PlayerCard",
    "/instructions": "door.screens.instructions:Instructions",
    "/options": "door.screens.options:OptionsMenu",
    "/options/keys": "door.screens.options:KeysMenu",
    "/lobby/<word>": "door.screens.lobby:Lobby",
    "/play/<number>": "door.screens.playing:MatchScreen",
    "/join/<word>": "door.screens.playing:Joining",
    "/games": "door.screens.my_games:MyGames",
    "/games/<number>": "door.screens.result:ResultScreen",
    "/games/<number>/replay/<number>": "door.screens.result:Replay",
    "/games/<number>/review": "door.screens.review:ReviewScreen",
    "/games/<number>/mistakes": "door.screens.review:Mistakes",
    "/games/<number>/turns": "door.screens.contest_games:TurnByTurnScreen",
    "/notes": "door.screens.talking:Notes",
    "/seasons/<number>": "door.screens.season_end:SeasonEndScreen",
    "/cup": "door.screens.cup:CupScreen",
    "/daily/<number>": "door.screens.daily:Daily",
    "/contests/<number>": "door.screens.scores:ContestTable",
    "/events/<number>": "door.screens.events:EventScreen",
    "/sysop": "door.sysop.menu:SysopMenu",
    "/sysop/desk": "door.sysop.menu:Desk",
    "/sysop/reports": "door.sysop.menu:Reports",
    "/sysop/talk": "door.sysop.menu:TalkLog",
}


PUBLIC = "/games/"  # What is under this is shown to anybody who may see it, with no signing in.
