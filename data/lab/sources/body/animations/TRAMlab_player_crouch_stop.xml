<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>WalkStop</Type><AimingType>WalkStop</AimingType><FromState>CrouchWalk</FromState><ToState>Crouch</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
<Shortcuts></Shortcuts></Lookup>
<Flags>DontAim DontInterpolateVelocity</Flags><Atomic><Start>0</Start><End>0</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable>
<Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations>
<Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>8</End><Max>65535</Max></Interpolation>
<FinalRotation>0</FinalRotation><Direction>Forward</Direction><Vocalization>65535</Vocalization><ActionFrame>65535</ActionFrame><Impact />
<Particles /><MotionBlur /><Footsteps /><Sounds />
<Heights><Height>4.71</Height><Height>4.71</Height><Height>4.71</Height><Height>4.71</Height></Heights>
<Velocities><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity></Velocities>
<Rotations>
<Bone><EKey>3 115 90 0</EKey><EKey>1 115 90 0</EKey></Bone>
<Bone><EKey>3 -172.3 2.1 -75.1</EKey><EKey>1 -172.3 2.1 -75.1</EKey></Bone>
<Bone><EKey>3 0 0 -125</EKey><EKey>1 0 0 -125</EKey></Bone>
<Bone><EKey>3 0 0 35</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>3 172.3 -2.1 -75.1</EKey><EKey>1 172.3 -2.1 -75.1</EKey></Bone>
<Bone><EKey>3 0 0 -125</EKey><EKey>1 0 0 -125</EKey></Bone>
<Bone><EKey>3 0 0 35</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>3 0 0 12.5</EKey><EKey>1 0 0 12.5</EKey></Bone>
<Bone><EKey>3 0 0 12.5</EKey><EKey>1 0 0 12.5</EKey></Bone>
<Bone><EKey>3 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>3 0 0 -35</EKey><EKey>1 0 0 -35</EKey></Bone>
<Bone><EKey>3 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>3 -45 -80 0</EKey><EKey>1 -45 -80 0</EKey></Bone>
<Bone><EKey>3 0 0 70</EKey><EKey>1 0 0 70</EKey></Bone>
<Bone><EKey>3 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>3 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>3 45 80 0</EKey><EKey>1 45 80 0</EKey></Bone>
<Bone><EKey>3 0 0 70</EKey><EKey>1 0 0 70</EKey></Bone>
<Bone><EKey>3 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
