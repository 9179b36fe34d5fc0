<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>RunBackwards</Type><AimingType>RunBackwards</AimingType><FromState>RunningLeftDown</FromState><ToState>RunningLeftDown</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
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
<Heights><Height>9.01</Height><Height>8.97</Height><Height>8.81</Height><Height>8.56</Height><Height>8.25</Height><Height>7.94</Height><Height>7.68</Height><Height>7.5</Height><Height>7.44</Height><Height>7.59</Height><Height>7.71</Height><Height>7.75</Height><Height>7.99</Height><Height>8.35</Height><Height>8.67</Height><Height>8.9</Height><Height>9.01</Height><Height>8.97</Height><Height>8.81</Height><Height>8.56</Height><Height>8.25</Height><Height>7.94</Height><Height>7.68</Height><Height>7.5</Height><Height>7.44</Height><Height>7.59</Height><Height>7.71</Height><Height>7.75</Height><Height>7.99</Height><Height>8.35</Height><Height>8.67</Height><Height>8.9</Height></Heights>
<Velocities><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity><Velocity>0 -0.8</Velocity></Velocities>
<Rotations>
<Bone><EKey>31 90 90 0</EKey><EKey>1 90 90 0</EKey></Bone>
<Bone><EKey>4 -179.1 -1.8 -153.7</EKey><EKey>4 179.7 -2 171.7</EKey><EKey>4 178.8 -1.6 142</EKey><EKey>4 179.1 -1.8 153.1</EKey><EKey>4 180 -2 180</EKey><EKey>4 -179.1 -1.8 -153.1</EKey><EKey>4 -178.8 -1.6 -142</EKey><EKey>3 -178.6 -1.4 -134.6</EKey><EKey>1 -178.9 -1.7 -146.8</EKey></Bone>
<Bone><EKey>4 0 0 -79</EKey><EKey>4 0 0 -57</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>3 0 0 -57</EKey><EKey>1 0 0 -77.6</EKey></Bone>
<Bone><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 30.9</EKey><EKey>4 0 0 4</EKey><EKey>4 0 0 -22.9</EKey><EKey>4 0 0 -34</EKey><EKey>3 0 0 11.6</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>4 -180 2 180</EKey><EKey>4 179.1 1.8 -153.1</EKey><EKey>4 178.8 1.6 -142</EKey><EKey>4 178.6 1.4 -134.6</EKey><EKey>4 179.1 1.8 -153.7</EKey><EKey>4 -179.7 2 171.7</EKey><EKey>4 -178.8 1.6 142</EKey><EKey>3 -179.1 1.8 153.1</EKey><EKey>1 -179.7 2 172.6</EKey></Bone>
<Bone><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -4</EKey><EKey>4 0 0 -57</EKey><EKey>4 0 0 -79</EKey><EKey>4 0 0 -57</EKey><EKey>4 0 0 -4</EKey><EKey>3 0 0 -4</EKey><EKey>1 0 0 -4</EKey></Bone>
<Bone><EKey>4 0 0 4</EKey><EKey>4 0 0 -22.9</EKey><EKey>4 0 0 -34</EKey><EKey>4 0 0 11.6</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>4 0 0 35</EKey><EKey>3 0 0 30.9</EKey><EKey>1 0 0 11.4</EKey></Bone>
<Bone><EKey>4 0 0 1.8</EKey><EKey>4 4 0.1 1.7</EKey><EKey>4 5.7 0.2 1.7</EKey><EKey>4 4 0.1 1.7</EKey><EKey>4 0 0 1.8</EKey><EKey>4 -4 -0.1 1.7</EKey><EKey>4 -5.7 -0.2 1.7</EKey><EKey>3 -4 -0.1 1.7</EKey><EKey>1 -1.1 0 1.7</EKey></Bone>
<Bone><EKey>4 0 0 1.8</EKey><EKey>4 4 0.1 1.7</EKey><EKey>4 5.7 0.2 1.7</EKey><EKey>4 4 0.1 1.7</EKey><EKey>4 0 0 1.8</EKey><EKey>4 -4 -0.1 1.7</EKey><EKey>4 -5.7 -0.2 1.7</EKey><EKey>3 -4 -0.1 1.7</EKey><EKey>1 -1.1 0 1.7</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>31 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>4 0 -82 0</EKey><EKey>4 -24.2 -82 0</EKey><EKey>4 -34.2 -82 0</EKey><EKey>4 -24.2 -82 0</EKey><EKey>4 0 -82 0</EKey><EKey>4 24.2 -82 0</EKey><EKey>4 34.2 -82 0</EKey><EKey>3 24.2 -82 0</EKey><EKey>1 6.7 -82 0</EKey></Bone>
<Bone><EKey>31 0 0 75</EKey><EKey>1 0 0 75</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>31 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>4 0 82 0</EKey><EKey>4 -24.2 82 0</EKey><EKey>4 -34.2 82 0</EKey><EKey>4 -24.2 82 0</EKey><EKey>4 0 82 0</EKey><EKey>4 24.2 82 0</EKey><EKey>4 34.2 82 0</EKey><EKey>3 24.2 82 0</EKey><EKey>1 6.7 82 0</EKey></Bone>
<Bone><EKey>31 0 0 75</EKey><EKey>1 0 0 75</EKey></Bone>
<Bone><EKey>31 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
