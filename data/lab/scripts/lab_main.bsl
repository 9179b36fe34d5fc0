# The lab's own script. The trigger volume at the furniture station calls the two gate functions.

func void main(void)
{
}

func void gate_in(string who)
{
	dmsg "Someone has entered the trigger volume."
}

func void gate_out(string who)
{
	dmsg "Someone has left the trigger volume."
}
