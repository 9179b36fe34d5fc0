<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>KnockdownHeadBehind</Type><AimingType>KnockdownHeadBehind</AimingType><FromState>Anything</FromState><ToState>FallenFront</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
<Shortcuts></Shortcuts></Lookup>
<Flags>DontAim DontInterpolateVelocity Atomic</Flags><Atomic><Start>0</Start><End>23</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable>
<Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations>
<Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>0</End><Max>65535</Max></Interpolation>
<FinalRotation>0</FinalRotation><Direction>Forward</Direction><Vocalization>65535</Vocalization><ActionFrame>65535</ActionFrame><Impact />
<Particles /><MotionBlur /><Footsteps /><Sounds />
<Heights><Height>9.01</Height><Height>8.98</Height><Height>8.9</Height><Height>8.78</Height><Height>8.62</Height><Height>8.41</Height><Height>8.21</Height><Height>8.1</Height><Height>7.96</Height><Height>7.78</Height><Height>7.56</Height><Height>7.3</Height><Height>7.13</Height><Height>7.01</Height><Height>6.78</Height><Height>6.45</Height><Height>6.03</Height><Height>5.51</Height><Height>4.92</Height><Height>4.25</Height><Height>3.53</Height><Height>2.77</Height><Height>1.97</Height><Height>1.4</Height></Heights>
<Velocities><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity></Velocities>
<Rotations>
<Bone><EKey>3 90 90 0</EKey><EKey>3 100.4 90 0</EKey><EKey>3 110.9 90 0</EKey><EKey>3 121.3 90 0</EKey><EKey>3 132.2 90 0</EKey><EKey>3 145.2 90 0</EKey><EKey>3 158.3 90 0</EKey><EKey>2 171.3 90 0</EKey><EKey>1 180 90 0</EKey></Bone>
<Bone><EKey>3 -179.9 -2 -178</EKey><EKey>3 -179.3 -2.7 -165.5</EKey><EKey>3 -178.4 -3.2 -152.9</EKey><EKey>3 -177.2 -3.4 -140.4</EKey><EKey>3 -176.3 -3.4 -132.2</EKey><EKey>3 -177 -4.4 -145.7</EKey><EKey>3 -178 -5.2 -159.3</EKey><EKey>2 -179.3 -5.8 -172.9</EKey><EKey>1 179.8 -6 178</EKey></Bone>
<Bone><EKey>3 0 0 -3</EKey><EKey>3 0 0 -23.1</EKey><EKey>3 0 0 -43.2</EKey><EKey>3 0 0 -63.3</EKey><EKey>3 0 0 -76.9</EKey><EKey>3 0 0 -58.1</EKey><EKey>3 0 0 -39.3</EKey><EKey>2 0 0 -20.5</EKey><EKey>1 0 0 -8</EKey></Bone>
<Bone><EKey>3 0 0 1</EKey><EKey>3 0 0 19</EKey><EKey>3 0 0 35</EKey><EKey>3 0 0 35</EKey><EKey>3 0 0 35</EKey><EKey>3 0 0 35</EKey><EKey>3 0 0 35</EKey><EKey>2 0 0 35</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>3 179.9 2 -178</EKey><EKey>3 179.3 2.7 -165.5</EKey><EKey>3 178.4 3.2 -152.9</EKey><EKey>3 177.2 3.4 -140.4</EKey><EKey>3 176.3 3.4 -132.2</EKey><EKey>3 177 4.4 -145.7</EKey><EKey>3 178 5.2 -159.3</EKey><EKey>2 179.3 5.8 -172.9</EKey><EKey>1 -179.8 6 178</EKey></Bone>
<Bone><EKey>3 0 0 -3</EKey><EKey>3 0 0 -23.1</EKey><EKey>3 0 0 -43.2</EKey><EKey>3 0 0 -63.3</EKey><EKey>3 0 0 -76.9</EKey><EKey>3 0 0 -58.1</EKey><EKey>3 0 0 -39.3</EKey><EKey>2 0 0 -20.5</EKey><EKey>1 0 0 -8</EKey></Bone>
<Bone><EKey>3 0 0 1</EKey><EKey>3 0 0 19</EKey><EKey>3 0 0 35</EKey><EKey>3 0 0 35</EKey><EKey>3 0 0 35</EKey><EKey>3 0 0 35</EKey><EKey>3 0 0 35</EKey><EKey>2 0 0 35</EKey><EKey>1 0 0 35</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>3 0 0 0</EKey><EKey>3 0 0 0</EKey><EKey>3 0 0 0</EKey><EKey>3 0 0 0</EKey><EKey>3 0 0 -0.7</EKey><EKey>3 0 0 -4.6</EKey><EKey>3 0 0 -8.5</EKey><EKey>2 0 0 -12.4</EKey><EKey>1 0 0 -15</EKey></Bone>
<Bone><EKey>23 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>3 0 -84 0</EKey><EKey>3 -20.9 -80.3 0</EKey><EKey>3 -41.7 -76.7 0</EKey><EKey>3 -62.6 -73 0</EKey><EKey>3 -76.5 -69.3 0</EKey><EKey>3 -55.7 -65.4 0</EKey><EKey>3 -34.8 -61.5 0</EKey><EKey>2 -13.9 -57.6 0</EKey><EKey>1 0 -55 0</EKey></Bone>
<Bone><EKey>3 0 0 8</EKey><EKey>3 0 0 13.7</EKey><EKey>3 0 0 19.5</EKey><EKey>3 0 0 25.2</EKey><EKey>3 0 0 29.3</EKey><EKey>3 0 0 25.4</EKey><EKey>3 0 0 21.5</EKey><EKey>2 0 0 17.6</EKey><EKey>1 0 0 15</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>23 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>3 0 84 0</EKey><EKey>3 20.9 80.3 0</EKey><EKey>3 41.7 76.7 0</EKey><EKey>3 62.6 73 0</EKey><EKey>3 76.5 69.3 0</EKey><EKey>3 55.7 65.4 0</EKey><EKey>3 34.8 61.5 0</EKey><EKey>2 13.9 57.6 0</EKey><EKey>1 0 55 0</EKey></Bone>
<Bone><EKey>3 0 0 8</EKey><EKey>3 0 0 13.7</EKey><EKey>3 0 0 19.5</EKey><EKey>3 0 0 25.2</EKey><EKey>3 0 0 29.3</EKey><EKey>3 0 0 25.4</EKey><EKey>3 0 0 21.5</EKey><EKey>2 0 0 17.6</EKey><EKey>1 0 0 15</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
