func void main(void)
{
	env_setanim 2 hoist
}
