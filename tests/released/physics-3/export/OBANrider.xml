<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <OBAN id="0">
    <Flags></Flags>
    <InitialTransform>1 0 0 0 -0.00000011920929 -1.0000001 0 1.0000001 -0.00000011920929 185 9 -12.000041</InitialTransform>
    <BaseTransform>1 0 0 0 1 0 0 0 1 0 0 0</BaseTransform>
    <FrameLength>1</FrameLength>
    <FrameCount>41</FrameCount>
    <HalfStopFrame>0</HalfStopFrame>
    <KeyFrames>
      <OBANKeyFrame>
        <Rotation>-0.70710677 0 0 -0.70710677</Rotation>
        <Translation>185 9 -12.000041</Translation>
        <Time>0</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.7070462 0.009255742 0.009255742 -0.7070462</Rotation>
        <Translation>185.04189 12.21 -9.600468</Translation>
        <Time>3</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.7068645 0.018509898 0.018509898 -0.7068645</Rotation>
        <Translation>185.14658 15.150001 -7.202813</Translation>
        <Time>6</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.7065616 0.027760882 0.027760882 -0.7065616</Rotation>
        <Translation>185.314 17.82 -4.80872</Translation>
        <Time>9</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.70613766 0.037007112 0.037007112 -0.70613766</Rotation>
        <Translation>185.544 20.220001 -2.4198298</Translation>
        <Time>12</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.7055928 0.046246998 0.046246998 -0.7055928</Rotation>
        <Translation>185.83647 22.349998 -0.03777951</Translation>
        <Time>15</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.70492697 0.05547896 0.05547896 -0.70492697</Rotation>
        <Translation>186.19121 24.21 2.3357983</Translation>
        <Time>18</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.70441604 0.061628412 0.061628412 -0.70441604</Rotation>
        <Translation>186.46216 25.299997 3.912673</Translation>
        <Time>20</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.7038514 0.06777318 0.06777318 -0.7038514</Rotation>
        <Translation>186.76059 26.179996 5.4845786</Translation>
        <Time>22</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.7032332 0.073912784 0.073912784 -0.7032332</Rotation>
        <Translation>187.08643 26.819996 7.0510364</Translation>
        <Time>24</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.7025614 0.08004676 0.08004676 -0.7025614</Rotation>
        <Translation>187.43954 27.219995 8.611569</Translation>
        <Time>26</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.7018361 0.086174645 0.086174645 -0.7018361</Rotation>
        <Translation>187.81984 27.379993 10.165702</Translation>
        <Time>28</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.7010574 0.09229596 0.09229596 -0.7010574</Rotation>
        <Translation>188.2272 27.299994 11.71296</Translation>
        <Time>30</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.70022523 0.09841024 0.09841024 -0.70022523</Rotation>
        <Translation>188.6615 26.979992 13.252874</Translation>
        <Time>32</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.6993398 0.10451703 0.10451703 -0.6993398</Rotation>
        <Translation>189.12262 26.419992 14.784974</Translation>
        <Time>34</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.69840115 0.11061588 0.11061588 -0.69840115</Rotation>
        <Translation>189.6104 25.619991 16.308794</Translation>
        <Time>36</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.6974093 0.116706274 0.116706274 -0.6974093</Rotation>
        <Translation>190.1247 24.57999 17.823868</Translation>
        <Time>38</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.6963642 0.1227878 0.1227878 -0.6963642</Rotation>
        <Translation>190.66536 23.299992 19.329735</Translation>
        <Time>40</Time>
      </OBANKeyFrame>
    </KeyFrames>
  </OBAN>
</Oni>
