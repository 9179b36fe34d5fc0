<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>RunSidestepRight</Type><AimingType>RunSidestepRight</AimingType><FromState>RunningLeftDown</FromState><ToState>RunningLeftDown</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
<Shortcuts>
<Shortcut><FromState>Standing</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>WalkingLeftDown</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>Crouch</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>CrouchWalk</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut></Shortcuts></Lookup>
<Flags>DontAim DontInterpolateVelocity</Flags><Atomic><Start>0</Start><End>0</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable>
<Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations>
<Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>0</End><Max>65535</Max></Interpolation>
<FinalRotation>0</FinalRotation><Direction>Forward</Direction><Vocalization>65535</Vocalization><ActionFrame>65535</ActionFrame><Impact />
<Particles /><MotionBlur /><Footsteps /><Sounds />
<Heights><Height>8.93</Height><Height>8.98</Height><Height>9</Height><Height>9.01</Height><Height>9</Height><Height>9</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9.01</Height><Height>9</Height><Height>9</Height><Height>9.01</Height><Height>9</Height><Height>8.98</Height><Height>8.93</Height><Height>8.87</Height><Height>8.78</Height><Height>8.68</Height><Height>8.59</Height><Height>8.5</Height><Height>8.43</Height><Height>8.38</Height><Height>8.36</Height><Height>8.38</Height><Height>8.43</Height><Height>8.5</Height><Height>8.59</Height><Height>8.68</Height><Height>8.78</Height><Height>8.87</Height></Heights>
<Velocities><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity><Velocity>-0.8 0</Velocity></Velocities>
<Rotations>
<Bone><EKey>31 90 90 0</EKey><EKey>1 90 90 0</EKey></Bone>
<Bone><EKey>4 -174.2 -9.9 -149.5</EKey><EKey>4 -179.6 -1.1 -158.8</EKey><EKey>4 -180 3 -180</EKey><EKey>4 180 -1.2 180</EKey><EKey>4 180 -11.4 180</EKey><EKey>4 180 -21.6 180</EKey><EKey>4 180 -25.8 180</EKey><EKey>3 -171.8 -20.1 -157.3</EKey><EKey>1 -172.9 -12.4 -149.8</EKey></Bone>
<Bone><EKey>4 0 0 -64</EKey><EKey>4 0 0 -46.4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>3 0 0 -46.4</EKey><EKey>1 0 0 -62.8</EKey></Bone>
<Bone><EKey>4 0 0 34</EKey><EKey>4 0 0 25.2</EKey><EKey>4 0 0 4</EKey><EKey>4 0 0 4</EKey><EKey>4 0 0 4</EKey><EKey>4 0 0 4</EKey><EKey>4 0 0 4</EKey><EKey>3 0 0 25.2</EKey><EKey>1 0 0 33.4</EKey></Bone>
<Bone><EKey>4 -180 11.4 -180</EKey><EKey>4 -180 1.2 -180</EKey><EKey>4 180 -3 180</EKey><EKey>4 179.6 1.1 -158.8</EKey><EKey>4 174.2 9.9 -149.5</EKey><EKey>4 171.8 20.1 -157.3</EKey><EKey>4 180 25.8 -180</EKey><EKey>3 -180 21.6 -180</EKey><EKey>1 -180 14.2 -180</EKey></Bone>
<Bone><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -46.4</EKey><EKey>4 0 0 -64</EKey><EKey>4 0 0 -46.4</EKey><EKey>4 0 0 -4</EKey><EKey>3 0 0 -4</EKey><EKey>1 0 0 -4</EKey></Bone>
<Bone><EKey>4 0 0 4</EKey><EKey>4 0 0 4</EKey><EKey>4 0 0 4</EKey><EKey>4 0 0 25.2</EKey><EKey>4 0 0 34</EKey><EKey>4 0 0 25.2</EKey><EKey>4 0 0 4</EKey><EKey>3 0 0 4</EKey><EKey>1 0 0 4</EKey></Bone>
<Bone><EKey>31 0 0 1.8</EKey><EKey>1 0 0 1.8</EKey></Bone>
<Bone><EKey>31 0 0 1.8</EKey><EKey>1 0 0 1.8</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>31 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>31 -8 -76 0</EKey><EKey>1 -8 -76 0</EKey></Bone>
<Bone><EKey>31 0 0 75</EKey><EKey>1 0 0 75</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>31 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>31 8 76 0</EKey><EKey>1 8 76 0</EKey></Bone>
<Bone><EKey>31 0 0 75</EKey><EKey>1 0 0 75</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
