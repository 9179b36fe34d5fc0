<?xml version="1.0" encoding="utf-8"?>
<Oni>
<TRMA id="0"><Textures>
<Link>TXMPlab_player_dark</Link>
<Link>TXMPlab_player_suit</Link>
<Link>TXMPlab_player_dark</Link>
<Link>TXMPlab_player_dark</Link>
<Link>TXMPlab_player_suit</Link>
<Link>TXMPlab_player_dark</Link>
<Link>TXMPlab_player_dark</Link>
<Link>TXMPlab_player_suit</Link>
<Link>TXMPlab_player_suit</Link>
<Link>TXMPlab_player_skin</Link>
<Link>TXMPlab_player_head</Link>
<Link>TXMPlab_player_suit</Link>
<Link>TXMPlab_player_suit</Link>
<Link>TXMPlab_player_skin</Link>
<Link>TXMPlab_player_dark</Link>
<Link>TXMPlab_player_suit</Link>
<Link>TXMPlab_player_suit</Link>
<Link>TXMPlab_player_skin</Link>
<Link>TXMPlab_player_dark</Link>
</Textures></TRMA>
</Oni>
