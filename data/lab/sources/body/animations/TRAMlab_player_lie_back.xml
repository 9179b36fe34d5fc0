<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>Stand</Type><AimingType>Stand</AimingType><FromState>FallenBack</FromState><ToState>FallenBack</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
<Shortcuts></Shortcuts></Lookup>
<Flags>DontAim</Flags><Atomic><Start>0</Start><End>0</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable>
<Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations>
<Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>0</End><Max>65535</Max></Interpolation>
<FinalRotation>0</FinalRotation><Direction>Forward</Direction><Vocalization>65535</Vocalization><ActionFrame>65535</ActionFrame><Impact />
<Particles /><MotionBlur /><Footsteps /><Sounds />
<Heights><Height>1.2</Height><Height>1.2</Height><Height>1.2</Height><Height>1.2</Height><Height>1.2</Height><Height>1.2</Height><Height>1.2</Height><Height>1.2</Height></Heights>
<Velocities><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity></Velocities>
<Rotations>
<Bone><EKey>7 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>7 -179.6 -6 -176</EKey><EKey>1 -179.6 -6 -176</EKey></Bone>
<Bone><EKey>7 0 0 -8</EKey><EKey>1 0 0 -8</EKey></Bone>
<Bone><EKey>7 0 0 -35</EKey><EKey>1 0 0 -35</EKey></Bone>
<Bone><EKey>7 179.6 6 -176</EKey><EKey>1 179.6 6 -176</EKey></Bone>
<Bone><EKey>7 0 0 -8</EKey><EKey>1 0 0 -8</EKey></Bone>
<Bone><EKey>7 0 0 -35</EKey><EKey>1 0 0 -35</EKey></Bone>
<Bone><EKey>7 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>7 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>7 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>7 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>7 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>7 0 -60 0</EKey><EKey>1 0 -60 0</EKey></Bone>
<Bone><EKey>7 0 0 15</EKey><EKey>1 0 0 15</EKey></Bone>
<Bone><EKey>7 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>7 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>7 0 60 0</EKey><EKey>1 0 60 0</EKey></Bone>
<Bone><EKey>7 0 0 15</EKey><EKey>1 0 0 15</EKey></Bone>
<Bone><EKey>7 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
