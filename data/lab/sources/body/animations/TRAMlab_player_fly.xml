<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>Fly</Type><AimingType>Fly</AimingType><FromState>Flying</FromState><ToState>Flying</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
<Shortcuts>
<Shortcut><FromState>Standing</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>RunningLeftDown</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>WalkingLeftDown</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>Crouch</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>CrouchWalk</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut></Shortcuts></Lookup>
<Flags>DontAim InAir</Flags><Atomic><Start>0</Start><End>0</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable>
<Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations>
<Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>0</End><Max>65535</Max></Interpolation>
<FinalRotation>0</FinalRotation><Direction>Forward</Direction><Vocalization>65535</Vocalization><ActionFrame>65535</ActionFrame><Impact />
<Particles /><MotionBlur /><Footsteps /><Sounds />
<Heights><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height><Height>9</Height></Heights>
<Velocities><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity></Velocities>
<Rotations>
<Bone><EKey>15 90 90 0</EKey><EKey>1 90 90 0</EKey></Bone>
<Bone><EKey>15 -177.2 -2.8 -134.9</EKey><EKey>1 -177.2 -2.8 -134.9</EKey></Bone>
<Bone><EKey>15 0 0 -75</EKey><EKey>1 0 0 -75</EKey></Bone>
<Bone><EKey>15 0 0 -15</EKey><EKey>1 0 0 -15</EKey></Bone>
<Bone><EKey>15 179 3.9 -165</EKey><EKey>1 179 3.9 -165</EKey></Bone>
<Bone><EKey>15 0 0 -65</EKey><EKey>1 0 0 -65</EKey></Bone>
<Bone><EKey>15 0 0 -15</EKey><EKey>1 0 0 -15</EKey></Bone>
<Bone><EKey>15 0 0 4</EKey><EKey>1 0 0 4</EKey></Bone>
<Bone><EKey>15 0 0 4</EKey><EKey>1 0 0 4</EKey></Bone>
<Bone><EKey>15 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>15 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>15 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>15 -25 -60 0</EKey><EKey>1 -25 -60 0</EKey></Bone>
<Bone><EKey>15 0 0 45</EKey><EKey>1 0 0 45</EKey></Bone>
<Bone><EKey>15 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>15 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>15 -15 60 0</EKey><EKey>1 -15 60 0</EKey></Bone>
<Bone><EKey>15 0 0 45</EKey><EKey>1 0 0 45</EKey></Bone>
<Bone><EKey>15 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
