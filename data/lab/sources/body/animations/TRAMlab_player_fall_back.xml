<?xml version="1.0" encoding="utf-8"?>
<Oni>
<Animation>
<Lookup><Type>KnockdownHead</Type><AimingType>KnockdownHead</AimingType><FromState>Anything</FromState><ToState>FallenBack</ToState><Varient></Varient><FirstLevel>0</FirstLevel>
<Shortcuts></Shortcuts></Lookup>
<Flags>DontAim DontInterpolateVelocity Atomic</Flags><Atomic><Start>0</Start><End>23</End></Atomic><Invulnerable><Start>0</Start><End>0</End></Invulnerable>
<Overlay><UsedBones /><ReplacedBones /></Overlay><DirectAnimations><Link /><Link /></DirectAnimations>
<Pause><Hard>0</Hard><Soft>0</Soft></Pause><Interpolation><End>0</End><Max>65535</Max></Interpolation>
<FinalRotation>0</FinalRotation><Direction>Forward</Direction><Vocalization>65535</Vocalization><ActionFrame>65535</ActionFrame><Impact />
<Particles /><MotionBlur /><Footsteps /><Sounds />
<Heights><Height>9.01</Height><Height>8.98</Height><Height>8.91</Height><Height>8.8</Height><Height>8.66</Height><Height>8.48</Height><Height>8.27</Height><Height>8.03</Height><Height>7.76</Height><Height>7.46</Height><Height>7.13</Height><Height>6.79</Height><Height>6.54</Height><Height>6.34</Height><Height>6.05</Height><Height>5.69</Height><Height>5.26</Height><Height>4.78</Height><Height>4.3</Height><Height>3.75</Height><Height>3.13</Height><Height>2.46</Height><Height>1.74</Height><Height>1.2</Height></Heights>
<Velocities><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity><Velocity>0 0</Velocity></Velocities>
<Rotations>
<Bone><EKey>3 90 90 0</EKey><EKey>3 80.9 90 0</EKey><EKey>3 71.7 90 0</EKey><EKey>3 62.6 90 0</EKey><EKey>3 52.6 90 0</EKey><EKey>3 38.3 90 0</EKey><EKey>3 23.9 90 0</EKey><EKey>2 9.6 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>3 -179.9 -2 -178</EKey><EKey>3 -179.5 -2.7 -170.7</EKey><EKey>3 -179 -3.4 -163.4</EKey><EKey>3 -178.2 -4 -156</EKey><EKey>3 -177.6 -4.4 -151</EKey><EKey>3 -178 -4.9 -157.8</EKey><EKey>3 -178.5 -5.4 -164.6</EKey><EKey>2 -179.1 -5.8 -171.4</EKey><EKey>1 -179.6 -6 -176</EKey></Bone>
<Bone><EKey>3 0 0 -3</EKey><EKey>3 0 0 -20.5</EKey><EKey>3 0 0 -38</EKey><EKey>3 0 0 -55.4</EKey><EKey>3 0 0 -67.3</EKey><EKey>3 0 0 -51.1</EKey><EKey>3 0 0 -35</EKey><EKey>2 0 0 -18.8</EKey><EKey>1 0 0 -8</EKey></Bone>
<Bone><EKey>3 0 0 1</EKey><EKey>3 0 0 2</EKey><EKey>3 0 0 3.1</EKey><EKey>3 0 0 4.1</EKey><EKey>3 0 0 1</EKey><EKey>3 0 0 -22.7</EKey><EKey>3 0 0 -35</EKey><EKey>2 0 0 -35</EKey><EKey>1 0 0 -35</EKey></Bone>
<Bone><EKey>3 179.9 2 -178</EKey><EKey>3 179.5 2.7 -170.7</EKey><EKey>3 179 3.4 -163.4</EKey><EKey>3 178.2 4 -156</EKey><EKey>3 177.6 4.4 -151</EKey><EKey>3 178 4.9 -157.8</EKey><EKey>3 178.5 5.4 -164.6</EKey><EKey>2 179.1 5.8 -171.4</EKey><EKey>1 179.6 6 -176</EKey></Bone>
<Bone><EKey>3 0 0 -3</EKey><EKey>3 0 0 -20.5</EKey><EKey>3 0 0 -38</EKey><EKey>3 0 0 -55.4</EKey><EKey>3 0 0 -67.3</EKey><EKey>3 0 0 -51.1</EKey><EKey>3 0 0 -35</EKey><EKey>2 0 0 -18.8</EKey><EKey>1 0 0 -8</EKey></Bone>
<Bone><EKey>3 0 0 1</EKey><EKey>3 0 0 2</EKey><EKey>3 0 0 3.1</EKey><EKey>3 0 0 4.1</EKey><EKey>3 0 0 1</EKey><EKey>3 0 0 -22.7</EKey><EKey>3 0 0 -35</EKey><EKey>2 0 0 -35</EKey><EKey>1 0 0 -35</EKey></Bone>
<Bone><EKey>3 0 0 0</EKey><EKey>3 0 0 2.6</EKey><EKey>3 0 0 5.2</EKey><EKey>3 0 0 7.8</EKey><EKey>3 0 0 9.6</EKey><EKey>3 0 0 7</EKey><EKey>3 0 0 4.3</EKey><EKey>2 0 0 1.7</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>3 0 0 0</EKey><EKey>3 0 0 2.6</EKey><EKey>3 0 0 5.2</EKey><EKey>3 0 0 7.8</EKey><EKey>3 0 0 9.6</EKey><EKey>3 0 0 7</EKey><EKey>3 0 0 4.3</EKey><EKey>2 0 0 1.7</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>23 0 -90 0</EKey><EKey>1 0 -90 0</EKey></Bone>
<Bone><EKey>3 0 -84 0</EKey><EKey>3 -15.7 -77.7 0</EKey><EKey>3 -31.3 -71.5 0</EKey><EKey>3 -47 -65.2 0</EKey><EKey>3 -57.4 -60 0</EKey><EKey>3 -41.7 -60 0</EKey><EKey>3 -26.1 -60 0</EKey><EKey>2 -10.4 -60 0</EKey><EKey>1 0 -60 0</EKey></Bone>
<Bone><EKey>3 0 0 8</EKey><EKey>3 0 0 13.7</EKey><EKey>3 0 0 19.5</EKey><EKey>3 0 0 25.2</EKey><EKey>3 0 0 29.3</EKey><EKey>3 0 0 25.4</EKey><EKey>3 0 0 21.5</EKey><EKey>2 0 0 17.6</EKey><EKey>1 0 0 15</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
<Bone><EKey>23 0 90 0</EKey><EKey>1 0 90 0</EKey></Bone>
<Bone><EKey>3 0 84 0</EKey><EKey>3 15.7 77.7 0</EKey><EKey>3 31.3 71.5 0</EKey><EKey>3 47 65.2 0</EKey><EKey>3 57.4 60 0</EKey><EKey>3 41.7 60 0</EKey><EKey>3 26.1 60 0</EKey><EKey>2 10.4 60 0</EKey><EKey>1 0 60 0</EKey></Bone>
<Bone><EKey>3 0 0 8</EKey><EKey>3 0 0 13.7</EKey><EKey>3 0 0 19.5</EKey><EKey>3 0 0 25.2</EKey><EKey>3 0 0 29.3</EKey><EKey>3 0 0 25.4</EKey><EKey>3 0 0 21.5</EKey><EKey>2 0 0 17.6</EKey><EKey>1 0 0 15</EKey></Bone>
<Bone><EKey>23 0 0 0</EKey><EKey>1 0 0 0</EKey></Bone>
</Rotations>
<Positions><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position><Position><Height>18</Height><YOffset>0</YOffset></Position></Positions>
<ThrowSource /><SelfDamage />
</Animation>
</Oni>
