<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>CrouchRun</Type><AimingType>CrouchRun</AimingType><FromState>CrouchWalk</FromState><ToState>CrouchWalk</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
<Shortcuts>
<Shortcut><FromState>Standing</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>WalkingLeftDown</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut>
<Shortcut><FromState>Crouch</FromState><Length>6</Length><ReplaceAtomic>no</ReplaceAtomic></Shortcut></Shortcuts></Lookup>
<Flags>DontAim DontInterpolateVelocity</Flags><Atomic><Start>0</Start><End>0</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable>
<Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations>
<Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>0</End><Max>65535</Max></Interpolation>
<FinalRotation>0</FinalRotation><Direction>Forward</Direction><Vocalization>65535</Vocalization><ActionFrame>65535</ActionFrame><Impact />
<Particles /><MotionBlur /><Footsteps /><Sounds />
<Heights><Height>5.09</Height><Height>5.24</Height><Height>5.37</Height><Height>5.48</Height><Height>5.57</Height><Height>5.63</Height><Height>5.67</Height><Height>5.69</Height><Height>5.7</Height><Height>5.59</Height><Height>5.46</Height><Height>5.33</Height><Height>5.19</Height><Height>5.05</Height><Height>4.91</Height><Height>4.93</Height><Height>5.09</Height><Height>5.24</Height><Height>5.37</Height><Height>5.48</Height><Height>5.57</Height><Height>5.63</Height><Height>5.67</Height><Height>5.69</Height><Height>5.7</Height><Height>5.59</Height><Height>5.46</Height><Height>5.33</Height><Height>5.19</Height><Height>5.05</Height><Height>4.91</Height><Height>4.93</Height></Heights>
<Velocities><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity><Velocity>0 0.2</Velocity></Velocities>
<Rotations>
<Bone><EKey>31 115 90 0</EKey><EKey>1 115 90 0</EKey></Bone>
<Bone><EKey>4 -171.1 2.2 -76</EKey><EKey>4 -171.7 3.7 -66</EKey><EKey>4 -171.8 4 -64.3</EKey><EKey>4 -171.5 3.3 -68.9</EKey><EKey>4 -171 1.6 -80.1</EKey><EKey>4 -170.9 -0.2 -91.3</EKey><EKey>4 -170.9 -1 -95.9</EKey><EKey>3 -170.9 0.3 -88.4</EKey><EKey>1 -171 1.7 -79.1</EKey></Bone>
<Bone><EKey>4 0 0 -130</EKey><EKey>4 0 0 -126.5</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>3 0 0 -126.5</EKey><EKey>1 0 0 -129.8</EKey></Bone>
<Bone><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 27</EKey><EKey>4 0 0 31.7</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>3 0 0 35</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>4 171 -1.6 -80.1</EKey><EKey>4 170.9 0.2 -91.3</EKey><EKey>4 170.9 1 -95.9</EKey><EKey>4 170.9 -0.3 -88.4</EKey><EKey>4 171.1 -2.2 -76</EKey><EKey>4 171.7 -3.7 -66</EKey><EKey>4 171.8 -4 -64.3</EKey><EKey>3 171.5 -3.3 -68.9</EKey><EKey>1 171.1 -2.1 -77</EKey></Bone>
<Bone><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -118</EKey><EKey>4 0 0 -126.5</EKey><EKey>4 0 0 -130</EKey><EKey>4 0 0 -126.5</EKey><EKey>4 0 0 -118</EKey><EKey>3 0 0 -118</EKey><EKey>1 0 0 -118</EKey></Bone>
<Bone><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 27</EKey><EKey>3 0 0 31.7</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>4 0 0 12.5</EKey><EKey>4 1.7 0.4 12.5</EKey><EKey>4 2.3 0.5 12.5</EKey><EKey>4 1.7 0.4 12.5</EKey><EKey>4 0 0 12.5</EKey><EKey>4 -1.7 -0.4 12.5</EKey><EKey>4 -2.3 -0.5 12.5</EKey><EKey>3 -1.7 -0.4 12.5</EKey><EKey>1 -0.5 -0.1 12.5</EKey></Bone>
<Bone><EKey>4 0 0 12.5</EKey><EKey>4 1.7 0.4 12.5</EKey><EKey>4 2.3 0.5 12.5</EKey><EKey>4 1.7 0.4 12.5</EKey><EKey>4 0 0 12.5</EKey><EKey>4 -1.7 -0.4 12.5</EKey><EKey>4 -2.3 -0.5 12.5</EKey><EKey>3 -1.7 -0.4 12.5</EKey><EKey>1 -0.5 -0.1 12.5</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>31 0 0 -35</EKey><EKey>1 0 0 -35</EKey></Bone>
<Bone><EKey>31 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>4 -33.3 -82 0</EKey><EKey>4 -23.2 -82 0</EKey><EKey>4 -18.9 -82 0</EKey><EKey>4 -23.2 -82 0</EKey><EKey>4 -33.3 -82 0</EKey><EKey>4 -43.5 -82 0</EKey><EKey>4 -47.7 -82 0</EKey><EKey>3 -43.5 -82 0</EKey><EKey>1 -36.1 -82 0</EKey></Bone>
<Bone><EKey>31 0 0 70</EKey><EKey>1 0 0 70</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>31 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>4 33.3 82 0</EKey><EKey>4 43.5 82 0</EKey><EKey>4 47.7 82 0</EKey><EKey>4 43.5 82 0</EKey><EKey>4 33.3 82 0</EKey><EKey>4 23.2 82 0</EKey><EKey>4 18.9 82 0</EKey><EKey>3 23.2 82 0</EKey><EKey>1 30.5 82 0</EKey></Bone>
<Bone><EKey>31 0 0 70</EKey><EKey>1 0 0 70</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
