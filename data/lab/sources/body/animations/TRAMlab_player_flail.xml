<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>FallingFlail</Type><AimingType>FallingFlail</AimingType><FromState>Flying</FromState><ToState>Flying</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
<Shortcuts></Shortcuts></Lookup>
<Flags>DontAim InAir</Flags><Atomic><Start>0</Start><End>0</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable>
<Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations>
<Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>0</End><Max>65535</Max></Interpolation>
<FinalRotation>0</FinalRotation><Direction>Forward</Direction><Vocalization>65535</Vocalization><ActionFrame>65535</ActionFrame><Impact />
<Particles /><MotionBlur /><Footsteps /><Sounds />
<Heights><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height></Heights>
<Velocities><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity></Velocities>
<Rotations>
<Bone><EKey>23 90 90 0</EKey><EKey>1 90 90 0</EKey></Bone>
<Bone><EKey>3 -179.4 -1.9 -162.5</EKey><EKey>3 -178.9 -1.7 -146.4</EKey><EKey>3 -179 -1.7 -150</EKey><EKey>3 -179.3 -1.9 -158.8</EKey><EKey>3 -180 -2 -180</EKey><EKey>3 179.3 -1.9 158.8</EKey><EKey>3 179 -1.7 150</EKey><EKey>2 179.7 -2 171.2</EKey><EKey>1 -179.7 -2 -170.9</EKey></Bone>
<Bone><EKey>3 0 0 -54</EKey><EKey>3 0 0 -39.4</EKey><EKey>3 0 0 -4</EKey><EKey>3 0 0 -4</EKey><EKey>3 0 0 -4</EKey><EKey>3 0 0 -4</EKey><EKey>3 0 0 -4</EKey><EKey>2 0 0 -39.4</EKey><EKey>1 0 0 -52.3</EKey></Bone>
<Bone><EKey>23 0 0 -15</EKey><EKey>1 0 0 -15</EKey></Bone>
<Bone><EKey>3 180 2 -180</EKey><EKey>3 -179.3 1.9 158.8</EKey><EKey>3 -179 1.7 150</EKey><EKey>3 -179.7 2 171.2</EKey><EKey>3 179.4 1.9 -162.5</EKey><EKey>3 178.9 1.7 -146.4</EKey><EKey>3 179 1.7 -150</EKey><EKey>2 179.3 1.9 -158.8</EKey><EKey>1 179.7 2 -172.2</EKey></Bone>
<Bone><EKey>3 0 0 -4</EKey><EKey>3 0 0 -4</EKey><EKey>3 0 0 -4</EKey><EKey>3 0 0 -39.4</EKey><EKey>3 0 0 -54</EKey><EKey>3 0 0 -39.4</EKey><EKey>3 0 0 -4</EKey><EKey>2 0 0 -4</EKey><EKey>1 0 0 -4</EKey></Bone>
<Bone><EKey>23 0 0 -15</EKey><EKey>1 0 0 -15</EKey></Bone>
<Bone><EKey>3 0 0 0</EKey><EKey>3 3.2 0 0</EKey><EKey>3 4.5 0 0</EKey><EKey>3 3.2 0 0</EKey><EKey>3 0 0 0</EKey><EKey>3 -3.2 0 0</EKey><EKey>3 -4.5 0 0</EKey><EKey>2 -3.2 0 0</EKey><EKey>1 -1.2 0 0</EKey></Bone>
<Bone><EKey>3 0 0 0</EKey><EKey>3 3.2 0 0</EKey><EKey>3 4.5 0 0</EKey><EKey>3 3.2 0 0</EKey><EKey>3 0 0 0</EKey><EKey>3 -3.2 0 0</EKey><EKey>3 -4.5 0 0</EKey><EKey>2 -3.2 0 0</EKey><EKey>1 -1.2 0 0</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>23 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>3 -150 -65 0</EKey><EKey>3 -167.7 -65 0</EKey><EKey>3 -175 -65 0</EKey><EKey>3 -167.7 -65 0</EKey><EKey>3 -150 -65 0</EKey><EKey>3 -132.3 -65 0</EKey><EKey>3 -125 -65 0</EKey><EKey>2 -132.3 -65 0</EKey><EKey>1 -143.5 -65 0</EKey></Bone>
<Bone><EKey>23 0 0 20</EKey><EKey>1 0 0 20</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>23 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>3 150 65 0</EKey><EKey>3 132.3 65 0</EKey><EKey>3 125 65 0</EKey><EKey>3 132.3 65 0</EKey><EKey>3 150 65 0</EKey><EKey>3 167.7 65 0</EKey><EKey>3 175 65 0</EKey><EKey>2 167.7 65 0</EKey><EKey>1 156.5 65 0</EKey></Bone>
<Bone><EKey>23 0 0 20</EKey><EKey>1 0 0 20</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
