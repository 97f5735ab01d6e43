<ROUGE-EVAL version="1.5.5">
<EVAL ID="ferry">
<PEER-ROOT>rouge</PEER-ROOT>
<MODEL-ROOT>rouge</MODEL-ROOT>
<INPUT-FORMAT TYPE="SPL"></INPUT-FORMAT>
<PEERS><P ID="mine">summary.txt</P></PEERS>
<MODELS><M ID="A">reference.txt</M></MODELS>
</EVAL>
</ROUGE-EVAL>
