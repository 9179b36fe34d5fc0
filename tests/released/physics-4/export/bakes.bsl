# A scene that was baked in onisim.

# Its objects are absent until this is called, so call it from main, or before they can be seen.
func void bakes_setup(void)
{
	obj_create(125);
}

# This returns after 40 ticks. To go on meanwhile, fork it.
func void bakes_play(void)
{
	obj_create(125); env_setanim(125, "tilted"); env_anim(125);
	sleep(40);
}
