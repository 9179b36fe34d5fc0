<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <OBAN id="0">
    <Flags></Flags>
    <InitialTransform>1.2100608 0.53455555 -0.7071089 -0.21336646 1.3370266 0.64562714 0.8603648 -0.42024988 1.1546266 508 12 480</InitialTransform>
    <BaseTransform>1.5 0 0 0 1.5 0 0 0 1.5 0 0 0</BaseTransform>
    <FrameLength>1</FrameLength>
    <FrameCount>41</FrameCount>
    <HalfStopFrame>0</HalfStopFrame>
    <KeyFrames>
      <OBANKeyFrame>
        <Rotation>0.19079114 0.28057656 0.13387746 -0.9311028</Rotation>
        <Translation>508 12 480</Translation>
        <Time>0</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.19079113 0.28057653 0.13387743 -0.93110275</Rotation>
        <Translation>508 11.874821 480</Translation>
        <Time>3</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.19079113 0.28057653 0.13387743 -0.93110275</Rotation>
        <Translation>508 11.504391 480</Translation>
        <Time>6</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.19079113 0.28057653 0.13387743 -0.93110275</Rotation>
        <Translation>508 10.888711 480</Translation>
        <Time>9</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.19079113 0.28057653 0.13387743 -0.93110275</Rotation>
        <Translation>508 10.0277815 480</Translation>
        <Time>12</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.19079113 0.28057653 0.13387743 -0.93110275</Rotation>
        <Translation>508 8.921601 480</Translation>
        <Time>15</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.19079113 0.28057653 0.13387743 -0.93110275</Rotation>
        <Translation>508 8.498375 480</Translation>
        <Time>16</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.18374905 0.2805332 0.13010247 -0.9330653</Rotation>
        <Translation>508.04578 8.309625 479.8467</Translation>
        <Time>17</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.14855537 0.28047857 0.11152575 -0.9417139</Rotation>
        <Translation>508.2394 7.9416513 479.19852</Translation>
        <Time>20</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.113083005 0.28030783 0.092783704 -0.9486997</Rotation>
        <Translation>508.433 7.3284283 478.5503</Translation>
        <Time>23</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.0773951 0.28002083 0.07390544 -0.95401067</Rotation>
        <Translation>508.62662 6.469955 477.9021</Translation>
        <Time>26</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.046209164 0.27973065 0.05766578 -0.95723045</Rotation>
        <Translation>508.75693 5.8100824 477.46152</Translation>
        <Time>28</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.010569933 0.27973032 0.03774429 -0.95927817</Rotation>
        <Translation>508.893 5.078791 477.02475</Translation>
        <Time>30</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.0007612101 0.2807806 0.014266494 -0.95966566</Rotation>
        <Translation>509.02368 4.7839336 476.81656</Translation>
        <Time>31</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.00013486503 0.28126743 -0.0024621221 -0.9596263</Rotation>
        <Translation>509.1482 4.544712 476.6637</Translation>
        <Time>32</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.00000031083312 0.28127307 -0.000001129169 -0.95962787</Rotation>
        <Translation>509.3013 4.499959 476.58163</Translation>
        <Time>35</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.00000000014390647 0.28127307 -0.000000036850604 -0.95962787</Rotation>
        <Translation>509.3184 4.499945 476.5723</Translation>
        <Time>40</Time>
      </OBANKeyFrame>
    </KeyFrames>
  </OBAN>
</Oni>
