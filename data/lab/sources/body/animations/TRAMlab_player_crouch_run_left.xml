<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>CrouchRunSidestepLeft</Type><AimingType>CrouchRunSidestepLeft</AimingType><FromState>CrouchWalk</FromState><ToState>CrouchWalk</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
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
<Heights><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.09</Height><Height>5.09</Height><Height>5.09</Height><Height>5.09</Height><Height>5.09</Height><Height>5.09</Height><Height>5.09</Height><Height>5.09</Height><Height>5.09</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.1</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height><Height>5.11</Height></Heights>
<Velocities><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity><Velocity>0.2 0</Velocity></Velocities>
<Rotations>
<Bone><EKey>31 115 90 0</EKey><EKey>1 115 90 0</EKey></Bone>
<Bone><EKey>4 -175.4 1.2 -75.2</EKey><EKey>4 -171.1 2.1 -76.8</EKey><EKey>4 -169.3 1.9 -80.2</EKey><EKey>4 -171 1.6 -80.1</EKey><EKey>4 -175.3 0.8 -80</EKey><EKey>4 -179.5 0.1 -80</EKey><EKey>4 178.7 -0.2 -80</EKey><EKey>3 -179.5 0.1 -76.6</EKey><EKey>1 -176.5 0.9 -75.3</EKey></Bone>
<Bone><EKey>4 0 0 -127.6</EKey><EKey>4 0 0 -124.8</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>3 0 0 -124.8</EKey><EKey>1 0 0 -127.4</EKey></Bone>
<Bone><EKey>31 0 0 35</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>4 175.3 -0.8 -80</EKey><EKey>4 171 -1.6 -80.1</EKey><EKey>4 169.3 -1.9 -80.2</EKey><EKey>4 171.1 -2.1 -76.8</EKey><EKey>4 175.4 -1.2 -75.2</EKey><EKey>4 179.5 -0.1 -76.6</EKey><EKey>4 -178.7 0.2 -80</EKey><EKey>3 179.5 -0.1 -80</EKey><EKey>1 176.4 -0.6 -80</EKey></Bone>
<Bone><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -124.8</EKey><EKey>4 0 0 -127.6</EKey><EKey>4 0 0 -124.8</EKey><EKey>4 0 0 -118</EKey><EKey>3 0 0 -118</EKey><EKey>1 0 0 -118</EKey></Bone>
<Bone><EKey>31 0 0 35</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>31 0 0 12.5</EKey><EKey>1 0 0 12.5</EKey></Bone>
<Bone><EKey>31 0 0 12.5</EKey><EKey>1 0 0 12.5</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>31 0 0 -35</EKey><EKey>1 0 0 -35</EKey></Bone>
<Bone><EKey>31 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>31 -41.3 -76 0</EKey><EKey>1 -41.3 -76 0</EKey></Bone>
<Bone><EKey>31 0 0 70</EKey><EKey>1 0 0 70</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>31 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>31 41.3 76 0</EKey><EKey>1 41.3 76 0</EKey></Bone>
<Bone><EKey>31 0 0 70</EKey><EKey>1 0 0 70</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
