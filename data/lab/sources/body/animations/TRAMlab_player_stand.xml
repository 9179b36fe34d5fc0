<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>Stand</Type><AimingType>Stand</AimingType><FromState>Standing</FromState><ToState>Standing</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
<Shortcuts>
<Shortcut><FromState>Crouch</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut></Shortcuts></Lookup>
<Flags>DontAim</Flags><Atomic><Start>0</Start><End>0</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable>
<Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations>
<Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>0</End><Max>65535</Max></Interpolation>
<FinalRotation>0</FinalRotation><Direction>Forward</Direction><Vocalization>65535</Vocalization><ActionFrame>65535</ActionFrame><Impact />
<Particles /><MotionBlur /><Footsteps /><Sounds />
<Heights><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height></Heights>
<Velocities><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity></Velocities>
<Rotations>
<Bone><EKey>29 90 90 0</EKey><EKey>1 90 90 0</EKey></Bone>
<Bone><EKey>29 -179.9 -2 -178</EKey><EKey>1 -179.9 -2 -178</EKey></Bone>
<Bone><EKey>29 0 0 -3</EKey><EKey>1 0 0 -3</EKey></Bone>
<Bone><EKey>29 0 0 1</EKey><EKey>1 0 0 1</EKey></Bone>
<Bone><EKey>29 179.9 2 -178</EKey><EKey>1 179.9 2 -178</EKey></Bone>
<Bone><EKey>29 0 0 -3</EKey><EKey>1 0 0 -3</EKey></Bone>
<Bone><EKey>29 0 0 1</EKey><EKey>1 0 0 1</EKey></Bone>
<Bone><EKey>29 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>29 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>29 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>29 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>29 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>29 0 -84 0</EKey><EKey>1 0 -84 0</EKey></Bone>
<Bone><EKey>29 0 0 8</EKey><EKey>1 0 0 8</EKey></Bone>
<Bone><EKey>29 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>29 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>29 0 84 0</EKey><EKey>1 0 84 0</EKey></Bone>
<Bone><EKey>29 0 0 8</EKey><EKey>1 0 0 8</EKey></Bone>
<Bone><EKey>29 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
