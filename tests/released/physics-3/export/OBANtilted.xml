<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <OBAN id="0">
    <Flags></Flags>
    <InitialTransform>1.2100608 0.53455555 -0.7071089 -0.21336646 1.3370266 0.64562714 0.8603648 -0.42024988 1.1546266 508 8.364858 480</InitialTransform>
    <BaseTransform>1.5 0 0 0 1.5 0 0 0 1.5 0 0 0</BaseTransform>
    <FrameLength>1</FrameLength>
    <FrameCount>41</FrameCount>
    <HalfStopFrame>0</HalfStopFrame>
    <KeyFrames>
      <OBANKeyFrame>
        <Rotation>0.19079114 0.28057656 0.13387746 -0.9311028</Rotation>
        <Translation>508 8.364858 480</Translation>
        <Time>0</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.1835364 0.2805804 0.130055 -0.93309957</Rotation>
        <Translation>508.03976 8.254572 479.86688</Translation>
        <Time>5</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.16129209 0.28058645 0.11839878 -0.93874276</Rotation>
        <Translation>508.15485 7.904043 479.481</Translation>
        <Time>10</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.13130064 0.28059223 0.102842435 -0.9452257</Rotation>
        <Translation>508.29294 7.4034853 479.01672</Translation>
        <Time>14</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.08942006 0.28053927 0.0813354 -0.9522008</Rotation>
        <Translation>508.4626 6.6545024 478.44443</Translation>
        <Time>18</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.035364766 0.28026754 0.05379538 -0.9577607</Rotation>
        <Translation>508.65512 5.609832 477.7911</Translation>
        <Time>22</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.00827818 0.28092507 0.03212913 -0.9591561</Rotation>
        <Translation>508.7826 5.0086927 477.4448</Translation>
        <Time>24</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.00065051013 0.28241584 0.012732577 -0.95920736</Rotation>
        <Translation>508.88577 4.7390633 477.27142</Translation>
        <Time>25</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>0.00054632494 0.28319076 -0.0006284773 -0.95906323</Rotation>
        <Translation>508.98257 4.5151443 477.14664</Translation>
        <Time>26</Time>
      </OBANKeyFrame>
      <OBANKeyFrame>
        <Rotation>-0.0000000000027475366 0.28319126 -0.000000000009808874 -0.95906353</Rotation>
        <Translation>509.0291 4.4999447 477.11688</Translation>
        <Time>40</Time>
      </OBANKeyFrame>
    </KeyFrames>
  </OBAN>
</Oni>
