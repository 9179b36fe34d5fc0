<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>Land</Type><AimingType>Land</AimingType><FromState>Flying</FromState><ToState>Standing</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
<Shortcuts></Shortcuts></Lookup>
<Flags>DontAim</Flags><Atomic><Start>0</Start><End>0</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable>
<Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations>
<Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>0</End><Max>65535</Max></Interpolation>
<FinalRotation>0</FinalRotation><Direction>Forward</Direction><Vocalization>65535</Vocalization><ActionFrame>65535</ActionFrame><Impact />
<Particles /><MotionBlur /><Footsteps /><Sounds />
<Heights><Height>7.73</Height><Height>7.73</Height><Height>7.73</Height><Height>7.73</Height><Height>7.73</Height><Height>7.85</Height><Height>8.11</Height><Height>8.33</Height><Height>8.53</Height><Height>8.69</Height><Height>8.82</Height><Height>8.92</Height><Height>8.98</Height><Height>9.01</Height></Heights>
<Velocities><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity></Velocities>
<Rotations>
<Bone><EKey>2 100 90 0</EKey><EKey>2 100 90 0</EKey><EKey>2 100 90 0</EKey><EKey>2 98.3 90 0</EKey><EKey>2 95.9 90 0</EKey><EKey>2 93.6 90 0</EKey><EKey>1 91.2 90 0</EKey><EKey>1 90 90 0</EKey></Bone>
<Bone><EKey>2 -176.5 -3.5 -134.9</EKey><EKey>2 -176.5 -3.5 -134.9</EKey><EKey>2 -176.5 -3.5 -134.9</EKey><EKey>2 -177.3 -3.6 -142.3</EKey><EKey>2 -178.3 -3.3 -152.5</EKey><EKey>2 -179.1 -2.9 -162.7</EKey><EKey>1 -179.7 -2.3 -172.9</EKey><EKey>1 -179.9 -2 -178</EKey></Bone>
<Bone><EKey>2 0 0 -65</EKey><EKey>2 0 0 -65</EKey><EKey>2 0 0 -65</EKey><EKey>2 0 0 -54.4</EKey><EKey>2 0 0 -39.7</EKey><EKey>2 0 0 -25</EKey><EKey>1 0 0 -10.3</EKey><EKey>1 0 0 -3</EKey></Bone>
<Bone><EKey>2 0 0 30</EKey><EKey>2 0 0 30</EKey><EKey>2 0 0 30</EKey><EKey>2 0 0 25</EKey><EKey>2 0 0 18.2</EKey><EKey>2 0 0 11.3</EKey><EKey>1 0 0 4.4</EKey><EKey>1 0 0 1</EKey></Bone>
<Bone><EKey>2 176.5 3.5 -134.9</EKey><EKey>2 176.5 3.5 -134.9</EKey><EKey>2 176.5 3.5 -134.9</EKey><EKey>2 177.3 3.6 -142.3</EKey><EKey>2 178.3 3.3 -152.5</EKey><EKey>2 179.1 2.9 -162.7</EKey><EKey>1 179.7 2.3 -172.9</EKey><EKey>1 179.9 2 -178</EKey></Bone>
<Bone><EKey>2 0 0 -65</EKey><EKey>2 0 0 -65</EKey><EKey>2 0 0 -65</EKey><EKey>2 0 0 -54.4</EKey><EKey>2 0 0 -39.7</EKey><EKey>2 0 0 -25</EKey><EKey>1 0 0 -10.3</EKey><EKey>1 0 0 -3</EKey></Bone>
<Bone><EKey>2 0 0 30</EKey><EKey>2 0 0 30</EKey><EKey>2 0 0 30</EKey><EKey>2 0 0 25</EKey><EKey>2 0 0 18.2</EKey><EKey>2 0 0 11.3</EKey><EKey>1 0 0 4.4</EKey><EKey>1 0 0 1</EKey></Bone>
<Bone><EKey>2 0 0 5</EKey><EKey>2 0 0 5</EKey><EKey>2 0 0 5</EKey><EKey>2 0 0 4.1</EKey><EKey>2 0 0 3</EKey><EKey>2 0 0 1.8</EKey><EKey>1 0 0 0.6</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>2 0 0 5</EKey><EKey>2 0 0 5</EKey><EKey>2 0 0 5</EKey><EKey>2 0 0 4.1</EKey><EKey>2 0 0 3</EKey><EKey>2 0 0 1.8</EKey><EKey>1 0 0 0.6</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>13 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>13 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>13 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>2 -20 -72 0</EKey><EKey>2 -20 -72 0</EKey><EKey>2 -20 -72 0</EKey><EKey>2 -16.6 -74.1 0</EKey><EKey>2 -11.8 -76.9 0</EKey><EKey>2 -7.1 -79.7 0</EKey><EKey>1 -2.4 -82.6 0</EKey><EKey>1 0 -84 0</EKey></Bone>
<Bone><EKey>2 0 0 40</EKey><EKey>2 0 0 40</EKey><EKey>2 0 0 40</EKey><EKey>2 0 0 34.5</EKey><EKey>2 0 0 26.9</EKey><EKey>2 0 0 19.4</EKey><EKey>1 0 0 11.8</EKey><EKey>1 0 0 8</EKey></Bone>
<Bone><EKey>13 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>13 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>2 20 72 0</EKey><EKey>2 20 72 0</EKey><EKey>2 20 72 0</EKey><EKey>2 16.6 74.1 0</EKey><EKey>2 11.8 76.9 0</EKey><EKey>2 7.1 79.7 0</EKey><EKey>1 2.4 82.6 0</EKey><EKey>1 0 84 0</EKey></Bone>
<Bone><EKey>2 0 0 40</EKey><EKey>2 0 0 40</EKey><EKey>2 0 0 40</EKey><EKey>2 0 0 34.5</EKey><EKey>2 0 0 26.9</EKey><EKey>2 0 0 19.4</EKey><EKey>1 0 0 11.8</EKey><EKey>1 0 0 8</EKey></Bone>
<Bone><EKey>13 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
