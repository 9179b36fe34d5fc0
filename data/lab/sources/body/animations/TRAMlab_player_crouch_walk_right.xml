<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>CrouchWalkSidestepRight</Type><AimingType>CrouchWalkSidestepRight</AimingType><FromState>CrouchWalk</FromState><ToState>CrouchWalk</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
<Shortcuts>
<Shortcut><FromState>Standing</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>RunningLeftDown</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>WalkingLeftDown</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>Crouch</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut></Shortcuts></Lookup>
<Flags>DontAim DontInterpolateVelocity</Flags><Atomic><Start>0</Start><End>0</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable>
<Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations>
<Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>0</End><Max>65535</Max></Interpolation>
<FinalRotation>0</FinalRotation><Direction>Forward</Direction><Vocalization>65535</Vocalization><ActionFrame>65535</ActionFrame><Impact />
<Particles /><MotionBlur /><Footsteps /><Sounds />
<Heights><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height></Heights>
<Velocities><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity><Velocity>-0.2 0</Velocity></Velocities>
<Rotations>
<Bone><EKey>39 115 90 0</EKey><EKey>1 115 90 0</EKey></Bone>
<Bone><EKey>5 -176.2 0.9 -76</EKey><EKey>5 -179.6 0.1 -77.2</EKey><EKey>5 179 -0.2 -80</EKey><EKey>5 -179.6 0.1 -80</EKey><EKey>5 -176.2 0.7 -80</EKey><EKey>5 -172.7 1.3 -80.1</EKey><EKey>5 -171.3 1.5 -80.1</EKey><EKey>4 -172.8 1.6 -77.3</EKey><EKey>1 -175.5 1.1 -76.1</EKey></Bone>
<Bone><EKey>5 0 0 -126</EKey><EKey>5 0 0 -123.7</EKey><EKey>5 0 0 -118</EKey><EKey>5 0 0 -118</EKey><EKey>5 0 0 -118</EKey><EKey>5 0 0 -118</EKey><EKey>5 0 0 -118</EKey><EKey>4 0 0 -123.7</EKey><EKey>1 0 0 -125.9</EKey></Bone>
<Bone><EKey>39 0 0 35</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>5 176.2 -0.7 -80</EKey><EKey>5 179.6 -0.1 -80</EKey><EKey>5 -179 0.2 -80</EKey><EKey>5 179.6 -0.1 -77.2</EKey><EKey>5 176.2 -0.9 -76</EKey><EKey>5 172.8 -1.6 -77.3</EKey><EKey>5 171.3 -1.5 -80.1</EKey><EKey>4 172.7 -1.3 -80.1</EKey><EKey>1 175.4 -0.8 -80</EKey></Bone>
<Bone><EKey>5 0 0 -118</EKey><EKey>5 0 0 -118</EKey><EKey>5 0 0 -118</EKey><EKey>5 0 0 -123.7</EKey><EKey>5 0 0 -126</EKey><EKey>5 0 0 -123.7</EKey><EKey>5 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>1 0 0 -118</EKey></Bone>
<Bone><EKey>39 0 0 35</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>39 0 0 12.5</EKey><EKey>1 0 0 12.5</EKey></Bone>
<Bone><EKey>39 0 0 12.5</EKey><EKey>1 0 0 12.5</EKey></Bone>
<Bone><EKey>39 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>39 0 0 -35</EKey><EKey>1 0 0 -35</EKey></Bone>
<Bone><EKey>39 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>39 -41.3 -76 0</EKey><EKey>1 -41.3 -76 0</EKey></Bone>
<Bone><EKey>39 0 0 70</EKey><EKey>1 0 0 70</EKey></Bone>
<Bone><EKey>39 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>39 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>39 41.3 76 0</EKey><EKey>1 41.3 76 0</EKey></Bone>
<Bone><EKey>39 0 0 70</EKey><EKey>1 0 0 70</EKey></Bone>
<Bone><EKey>39 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
