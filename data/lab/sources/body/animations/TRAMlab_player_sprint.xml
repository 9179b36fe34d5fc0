<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>Run</Type><AimingType>Run</AimingType><FromState>RunningLeftDown</FromState><ToState>RunningLeftDown</ToState><Varient>Sprint</Varient><FirstLevel>0</FirstLevel>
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
<Heights><Height>9.01</Height><Height>8.81</Height><Height>8.37</Height><Height>7.77</Height><Height>7.33</Height><Height>7</Height><Height>6.79</Height><Height>6.59</Height><Height>6.7</Height><Height>7.01</Height><Height>7.48</Height><Height>8.05</Height><Height>8.57</Height><Height>8.92</Height><Height>9.01</Height><Height>8.81</Height><Height>8.37</Height><Height>7.77</Height><Height>7.33</Height><Height>7</Height><Height>6.79</Height><Height>6.59</Height><Height>6.7</Height><Height>7.01</Height><Height>7.48</Height><Height>8.05</Height><Height>8.57</Height><Height>8.92</Height></Heights>
<Velocities><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity><Velocity>0 1.1</Velocity></Velocities>
<Rotations>
<Bone><EKey>27 90 90 0</EKey><EKey>1 90 90 0</EKey></Bone>
<Bone><EKey>4 -178.9 -1.7 -146.7</EKey><EKey>4 -178.3 -1.1 -121.7</EKey><EKey>4 -178.5 -1.4 -133.2</EKey><EKey>4 -179.3 -1.9 -159.2</EKey><EKey>4 179.3 -1.9 159.2</EKey><EKey>4 178.5 -1.4 133.2</EKey><EKey>3 179.4 -1.9 163.2</EKey><EKey>1 -179.3 -1.9 -158.3</EKey></Bone>
<Bone><EKey>4 0 0 -99</EKey><EKey>4 0 0 -63.2</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>3 0 0 -63.2</EKey><EKey>1 0 0 -96.6</EKey></Bone>
<Bone><EKey>4 0 0 35</EKey><EKey>4 0 0 5</EKey><EKey>4 0 0 -35</EKey><EKey>4 0 0 -16.8</EKey><EKey>4 0 0 24.8</EKey><EKey>4 0 0 35</EKey><EKey>3 0 0 35</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>4 180 2 -180</EKey><EKey>4 -178.8 1.6 142.5</EKey><EKey>4 -178.7 1.5 140.6</EKey><EKey>4 179.7 2 -170.9</EKey><EKey>4 178.5 1.3 -129.2</EKey><EKey>4 178.4 1.2 -125.8</EKey><EKey>3 178.8 1.6 -142.5</EKey><EKey>1 179.6 2 -169.3</EKey></Bone>
<Bone><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -25.1</EKey><EKey>4 0 0 -89.6</EKey><EKey>4 0 0 -89.6</EKey><EKey>4 0 0 -25.1</EKey><EKey>3 0 0 -4</EKey><EKey>1 0 0 -4</EKey></Bone>
<Bone><EKey>4 0 0 4</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 -29.1</EKey><EKey>3 0 0 -33.5</EKey><EKey>1 0 0 -6.7</EKey></Bone>
<Bone><EKey>4 0 0 13</EKey><EKey>4 5.5 1.3 12.9</EKey><EKey>4 6.8 1.6 12.9</EKey><EKey>4 3 0.7 13</EKey><EKey>4 -3 -0.7 13</EKey><EKey>4 -6.8 -1.6 12.9</EKey><EKey>3 -5.5 -1.3 12.9</EKey><EKey>1 -1.6 -0.4 13</EKey></Bone>
<Bone><EKey>4 0 0 13</EKey><EKey>4 5.5 1.3 12.9</EKey><EKey>4 6.8 1.6 12.9</EKey><EKey>4 3 0.7 13</EKey><EKey>4 -3 -0.7 13</EKey><EKey>4 -6.8 -1.6 12.9</EKey><EKey>3 -5.5 -1.3 12.9</EKey><EKey>1 -1.6 -0.4 13</EKey></Bone>
<Bone><EKey>27 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>27 0 0 -13</EKey><EKey>1 0 0 -13</EKey></Bone>
<Bone><EKey>27 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>4 0 -82 0</EKey><EKey>4 33.8 -82 0</EKey><EKey>4 42.1 -82 0</EKey><EKey>4 18.7 -82 0</EKey><EKey>4 -18.7 -82 0</EKey><EKey>4 -42.1 -82 0</EKey><EKey>3 -33.8 -82 0</EKey><EKey>1 -9.6 -82 0</EKey></Bone>
<Bone><EKey>27 0 0 85</EKey><EKey>1 0 0 85</EKey></Bone>
<Bone><EKey>27 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>27 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>4 0 82 0</EKey><EKey>4 33.8 82 0</EKey><EKey>4 42.1 82 0</EKey><EKey>4 18.7 82 0</EKey><EKey>4 -18.7 82 0</EKey><EKey>4 -42.1 82 0</EKey><EKey>3 -33.8 82 0</EKey><EKey>1 -9.6 82 0</EKey></Bone>
<Bone><EKey>27 0 0 85</EKey><EKey>1 0 0 85</EKey></Bone>
<Bone><EKey>27 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
