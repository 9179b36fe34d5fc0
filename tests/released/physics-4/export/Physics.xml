<?xml version="1.0" encoding="utf-8"?>
<Oni>
  <Physics>
    <Object>
      <Geometry>van</Geometry>
      <Animation>van_anim</Animation>
      <Physics>Animated</Physics>
      <ScriptId>144</ScriptId>
      <Position>1010 0 450</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>ball_NoCharacterCollision</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>101</ScriptId>
      <Position>-33 3 320</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>ball_NoObjectCollision</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>102</ScriptId>
      <Position>-7 3 320</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>crate_patrol</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>103</ScriptId>
      <Position>800 5 365</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>target_sphere</Geometry>
      <Physics>Static</Physics>
      <ScriptId>104</ScriptId>
      <Position>910 10 340</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>target_box</Geometry>
      <Physics>Static</Physics>
      <Flags>FaceCollision</Flags>
      <ScriptId>105</ScriptId>
      <Position>945 10 340</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>crate_none</Geometry>
      <Physics>None</Physics>
      <ScriptId>106</ScriptId>
      <Position>-60 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>crate_static</Geometry>
      <Physics>Static</Physics>
      <ScriptId>107</ScriptId>
      <Position>-30 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>crate_linear</Geometry>
      <Physics>Linear</Physics>
      <ScriptId>108</ScriptId>
      <Position>0 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>crate_animated</Geometry>
      <Physics>Animated</Physics>
      <ScriptId>109</ScriptId>
      <Position>30 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>crate_newton</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>110</ScriptId>
      <Position>60 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>oban_none</Geometry>
      <Animation>oban_none_anim</Animation>
      <Physics>None</Physics>
      <ScriptId>111</ScriptId>
      <Position>100 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>oban_static</Geometry>
      <Animation>oban_static_anim</Animation>
      <Physics>Static</Physics>
      <ScriptId>112</ScriptId>
      <Position>130 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>oban_linear</Geometry>
      <Animation>oban_linear_anim</Animation>
      <Physics>Linear</Physics>
      <ScriptId>113</ScriptId>
      <Position>160 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>oban_animated</Geometry>
      <Animation>oban_animated_anim</Animation>
      <Physics>Animated</Physics>
      <ScriptId>114</ScriptId>
      <Position>190 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>oban_newton</Geometry>
      <Animation>oban_newton_anim</Animation>
      <Physics>Newton</Physics>
      <ScriptId>115</ScriptId>
      <Position>220 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>nogravity_high</Geometry>
      <Physics>Newton</Physics>
      <Flags>NoGravity</Flags>
      <ScriptId>116</ScriptId>
      <Position>255 30 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>nogravity_low</Geometry>
      <Physics>Linear</Physics>
      <Flags>NoGravity</Flags>
      <ScriptId>117</ScriptId>
      <Position>281 9 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>nocollision</Geometry>
      <Physics>Newton</Physics>
      <Flags>NoCollision</Flags>
      <ScriptId>118</ScriptId>
      <Position>307 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>face_static</Geometry>
      <Physics>Static</Physics>
      <Flags>FaceCollision</Flags>
      <ScriptId>119</ScriptId>
      <Position>333 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>face_newton</Geometry>
      <Physics>Newton</Physics>
      <Flags>FaceCollision</Flags>
      <ScriptId>120</ScriptId>
      <Position>359 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>all_flags</Geometry>
      <Physics>Linear</Physics>
      <Flags>NoCollision NoGravity FaceCollision</Flags>
      <ScriptId>121</ScriptId>
      <Position>385 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>plank</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>122</ScriptId>
      <Position>428 1 520</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>ball</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>123</ScriptId>
      <Position>458 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <!-- The ONLV gives this object 3 meshes; a physics file can name only one. -->
      <Geometry>table</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>124</ScriptId>
      <Position>482 0 520</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>Scaled_Tilted</Geometry>
      <Animation>tilted</Animation>
      <Physics>Animated</Physics>
      <ScriptId>125</ScriptId>
      <Position>508 12 480</Position>
      <Rotation>20 35 10</Rotation>
      <Scale>1.5</Scale>
    </Object>
    <Object>
      <Geometry>base_origin</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>126</ScriptId>
      <Position>528 0 520</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>off_centre</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>127</ScriptId>
      <Position>542 0 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>drop_newton</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>128</ScriptId>
      <Position>575 100 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>drop_linear</Geometry>
      <Physics>Linear</Physics>
      <ScriptId>129</ScriptId>
      <Position>598 100 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>drop_ball</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>130</ScriptId>
      <Position>620 100 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>stack_lower</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>131</ScriptId>
      <Position>645 9 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>stack_upper</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>132</ScriptId>
      <Position>645 45 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>pedestal</Geometry>
      <Physics>Static</Physics>
      <Flags>FaceCollision</Flags>
      <ScriptId>133</ScriptId>
      <Position>672 5 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>over_pedestal</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>134</ScriptId>
      <Position>673 45 481</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>over_slope</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>135</ScriptId>
      <Position>702 45 485</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>push_crate</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>136</ScriptId>
      <Position>738 9 470</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>push_ball</Geometry>
      <Physics>Linear</Physics>
      <ScriptId>137</ScriptId>
      <Position>762 5 470</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>push_barrel</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>138</ScriptId>
      <Position>786 7 470</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>train_front</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>139</ScriptId>
      <Position>814 9 455</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>train_back</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>140</ScriptId>
      <Position>814 9 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>push_off</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>141</ScriptId>
      <Position>861 9 470</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>lift</Geometry>
      <Animation>lift_anim</Animation>
      <Physics>Animated</Physics>
      <Flags>FaceCollision</Flags>
      <ScriptId>142</ScriptId>
      <Position>905 1 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>spinner</Geometry>
      <Animation>spinner_anim</Animation>
      <Physics>Animated</Physics>
      <ScriptId>143</ScriptId>
      <Position>950 8 480</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
      <Particles>
        <Particle>
          <Class>lab_ghost</Class>
          <Tag>spinner</Tag>
          <Transform>1 0 0 0 1 0 0 0 1 0 2 0</Transform>
          <DecalScale>1 1</DecalScale>
          <Flags></Flags>
        </Particle>
      </Particles>
    </Object>
    <Object>
      <Geometry>hovering_crate</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>145</ScriptId>
      <Position>125 30 22</Position>
      <Rotation>0 0 0</Rotation>
      <Scale>1</Scale>
    </Object>
    <Object>
      <Geometry>bench_146</Geometry>
      <Physics>Newton</Physics>
      <ScriptId>146</ScriptId>
      <Position>185 20 22</Position>
      <Rotation>0 90 0</Rotation>
      <Scale>1</Scale>
    </Object>
  </Physics>
</Oni>
