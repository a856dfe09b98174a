var Wt=Object.defineProperty;var Vt=Object.getOwnPropertyDescriptor;var g=(r,t,e,s)=>{for(var n=s>1?void 0:s?Vt(t,e):t,o=r.length-1,i;o>=0;o--)(i=r[o])&&(n=(s?i(t,e,n):i(n))||n);return s&&n&&Wt(t,e,n),n};var j=globalThis,q=j.ShadowRoot&&(j.ShadyCSS===void 0||j.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,tt=Symbol(),gt=new WeakMap,M=class{constructor(t,e,s){if(this._$cssResult$=!0,s!==tt)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=t,this.t=e}get styleSheet(){let t=this.o,e=this.t;if(q&&t===void 0){let s=e!==void 0&&e.length===1;s&&(t=gt.get(e)),t===void 0&&((this.o=t=new CSSStyleSheet).replaceSync(this.cssText),s&&gt.set(e,t))}return t}toString(){return this.cssText}},yt=r=>new M(typeof r=="string"?r:r+"",void 0,tt),y=(r,...t)=>{let e=r.length===1?r[0]:t.reduce((s,n,o)=>s+(i=>{if(i._$cssResult$===!0)return i.cssText;if(typeof i=="number")return i;throw Error("Value passed to 'css' function must be a 'css' function result: "+i+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(n)+r[o+1],r[0]);return new M(e,r,tt)},$t=(r,t)=>{if(q)r.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let e of t){let s=document.createElement("style"),n=j.litNonce;n!==void 0&&s.setAttribute("nonce",n),s.textContent=e.cssText,r.appendChild(s)}},et=q?r=>r:r=>r instanceof CSSStyleSheet?(t=>{let e="";for(let s of t.cssRules)e+=s.cssText;return yt(e)})(r):r;var{is:Ft,defineProperty:Yt,getOwnPropertyDescriptor:Zt,getOwnPropertyNames:Jt,getOwnPropertySymbols:Kt,getPrototypeOf:Xt}=Object,z=globalThis,vt=z.trustedTypes,Gt=vt?vt.emptyScript:"",Qt=z.reactiveElementPolyfillSupport,H=(r,t)=>r,R={toAttribute(r,t){switch(t){case Boolean:r=r?Gt:null;break;case Object:case Array:r=r==null?r:JSON.stringify(r)}return r},fromAttribute(r,t){let e=r;switch(t){case Boolean:e=r!==null;break;case Number:e=r===null?null:Number(r);break;case Object:case Array:try{e=JSON.parse(r)}catch{e=null}}return e}},W=(r,t)=>!Ft(r,t),_t={attribute:!0,type:String,converter:R,reflect:!1,useDefault:!1,hasChanged:W};Symbol.metadata??=Symbol("metadata"),z.litPropertyMetadata??=new WeakMap;var $=class extends HTMLElement{static addInitializer(t){this._$Ei(),(this.l??=[]).push(t)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(t,e=_t){if(e.state&&(e.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(t)&&((e=Object.create(e)).wrapped=!0),this.elementProperties.set(t,e),!e.noAccessor){let s=Symbol(),n=this.getPropertyDescriptor(t,s,e);n!==void 0&&Yt(this.prototype,t,n)}}static getPropertyDescriptor(t,e,s){let{get:n,set:o}=Zt(this.prototype,t)??{get(){return this[e]},set(i){this[e]=i}};return{get:n,set(i){let c=n?.call(this);o?.call(this,i),this.requestUpdate(t,c,s)},configurable:!0,enumerable:!0}}static getPropertyOptions(t){return this.elementProperties.get(t)??_t}static _$Ei(){if(this.hasOwnProperty(H("elementProperties")))return;let t=Xt(this);t.finalize(),t.l!==void 0&&(this.l=[...t.l]),this.elementProperties=new Map(t.elementProperties)}static finalize(){if(this.hasOwnProperty(H("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(H("properties"))){let e=this.properties,s=[...Jt(e),...Kt(e)];for(let n of s)this.createProperty(n,e[n])}let t=this[Symbol.metadata];if(t!==null){let e=litPropertyMetadata.get(t);if(e!==void 0)for(let[s,n]of e)this.elementProperties.set(s,n)}this._$Eh=new Map;for(let[e,s]of this.elementProperties){let n=this._$Eu(e,s);n!==void 0&&this._$Eh.set(n,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(t){let e=[];if(Array.isArray(t)){let s=new Set(t.flat(1/0).reverse());for(let n of s)e.unshift(et(n))}else t!==void 0&&e.push(et(t));return e}static _$Eu(t,e){let s=e.attribute;return s===!1?void 0:typeof s=="string"?s:typeof t=="string"?t.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(t=>this.enableUpdating=t),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(t=>t(this))}addController(t){(this._$EO??=new Set).add(t),this.renderRoot!==void 0&&this.isConnected&&t.hostConnected?.()}removeController(t){this._$EO?.delete(t)}_$E_(){let t=new Map,e=this.constructor.elementProperties;for(let s of e.keys())this.hasOwnProperty(s)&&(t.set(s,this[s]),delete this[s]);t.size>0&&(this._$Ep=t)}createRenderRoot(){let t=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return $t(t,this.constructor.elementStyles),t}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(t=>t.hostConnected?.())}enableUpdating(t){}disconnectedCallback(){this._$EO?.forEach(t=>t.hostDisconnected?.())}attributeChangedCallback(t,e,s){this._$AK(t,s)}_$ET(t,e){let s=this.constructor.elementProperties.get(t),n=this.constructor._$Eu(t,s);if(n!==void 0&&s.reflect===!0){let o=(s.converter?.toAttribute!==void 0?s.converter:R).toAttribute(e,s.type);this._$Em=t,o==null?this.removeAttribute(n):this.setAttribute(n,o),this._$Em=null}}_$AK(t,e){let s=this.constructor,n=s._$Eh.get(t);if(n!==void 0&&this._$Em!==n){let o=s.getPropertyOptions(n),i=typeof o.converter=="function"?{fromAttribute:o.converter}:o.converter?.fromAttribute!==void 0?o.converter:R;this._$Em=n;let c=i.fromAttribute(e,o.type);this[n]=c??this._$Ej?.get(n)??c,this._$Em=null}}requestUpdate(t,e,s,n=!1,o){if(t!==void 0){let i=this.constructor;if(n===!1&&(o=this[t]),s??=i.getPropertyOptions(t),!((s.hasChanged??W)(o,e)||s.useDefault&&s.reflect&&o===this._$Ej?.get(t)&&!this.hasAttribute(i._$Eu(t,s))))return;this.C(t,e,s)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(t,e,{useDefault:s,reflect:n,wrapped:o},i){s&&!(this._$Ej??=new Map).has(t)&&(this._$Ej.set(t,i??e??this[t]),o!==!0||i!==void 0)||(this._$AL.has(t)||(this.hasUpdated||s||(e=void 0),this._$AL.set(t,e)),n===!0&&this._$Em!==t&&(this._$Eq??=new Set).add(t))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let t=this.scheduleUpdate();return t!=null&&await t,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[n,o]of this._$Ep)this[n]=o;this._$Ep=void 0}let s=this.constructor.elementProperties;if(s.size>0)for(let[n,o]of s){let{wrapped:i}=o,c=this[n];i!==!0||this._$AL.has(n)||c===void 0||this.C(n,void 0,o,c)}}let t=!1,e=this._$AL;try{t=this.shouldUpdate(e),t?(this.willUpdate(e),this._$EO?.forEach(s=>s.hostUpdate?.()),this.update(e)):this._$EM()}catch(s){throw t=!1,this._$EM(),s}t&&this._$AE(e)}willUpdate(t){}_$AE(t){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(t)),this.updated(t)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(t){return!0}update(t){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(t){}firstUpdated(t){}};$.elementStyles=[],$.shadowRootOptions={mode:"open"},$[H("elementProperties")]=new Map,$[H("finalized")]=new Map,Qt?.({ReactiveElement:$}),(z.reactiveElementVersions??=[]).push("2.1.2");var ct=globalThis,bt=r=>r,V=ct.trustedTypes,xt=V?V.createPolicy("lit-html",{createHTML:r=>r}):void 0,Ct="$lit$",b=`lit$${Math.random().toFixed(9).slice(2)}$`,Tt="?"+b,te=`<${Tt}>`,E=document,U=()=>E.createComment(""),k=r=>r===null||typeof r!="object"&&typeof r!="function",lt=Array.isArray,ee=r=>lt(r)||typeof r?.[Symbol.iterator]=="function",st=`[ 	
\f\r]`,O=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,At=/-->/g,wt=/>/g,A=RegExp(`>|${st}(?:([^\\s"'>=/]+)(${st}*=${st}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Et=/'/g,St=/"/g,Mt=/^(?:script|style|textarea|title)$/i,ht=r=>(t,...e)=>({_$litType$:r,strings:t,values:e}),u=ht(1),$e=ht(2),ve=ht(3),v=Symbol.for("lit-noChange"),p=Symbol.for("lit-nothing"),Pt=new WeakMap,w=E.createTreeWalker(E,129);function Ht(r,t){if(!lt(r)||!r.hasOwnProperty("raw"))throw Error("invalid template strings array");return xt!==void 0?xt.createHTML(t):t}var se=(r,t)=>{let e=r.length-1,s=[],n,o=t===2?"<svg>":t===3?"<math>":"",i=O;for(let c=0;c<e;c++){let a=r[c],d,l,h=-1,f=0;for(;f<a.length&&(i.lastIndex=f,l=i.exec(a),l!==null);)f=i.lastIndex,i===O?l[1]==="!--"?i=At:l[1]!==void 0?i=wt:l[2]!==void 0?(Mt.test(l[2])&&(n=RegExp("</"+l[2],"g")),i=A):l[3]!==void 0&&(i=A):i===A?l[0]===">"?(i=n??O,h=-1):l[1]===void 0?h=-2:(h=i.lastIndex-l[2].length,d=l[1],i=l[3]===void 0?A:l[3]==='"'?St:Et):i===St||i===Et?i=A:i===At||i===wt?i=O:(i=A,n=void 0);let _=i===A&&r[c+1].startsWith("/>")?" ":"";o+=i===O?a+te:h>=0?(s.push(d),a.slice(0,h)+Ct+a.slice(h)+b+_):a+b+(h===-2?c:_)}return[Ht(r,o+(r[e]||"<?>")+(t===2?"</svg>":t===3?"</math>":"")),s]},D=class r{constructor({strings:t,_$litType$:e},s){let n;this.parts=[];let o=0,i=0,c=t.length-1,a=this.parts,[d,l]=se(t,e);if(this.el=r.createElement(d,s),w.currentNode=this.el.content,e===2||e===3){let h=this.el.content.firstChild;h.replaceWith(...h.childNodes)}for(;(n=w.nextNode())!==null&&a.length<c;){if(n.nodeType===1){if(n.hasAttributes())for(let h of n.getAttributeNames())if(h.endsWith(Ct)){let f=l[i++],_=n.getAttribute(h).split(b),B=/([.?@])?(.*)/.exec(f);a.push({type:1,index:o,name:B[2],strings:_,ctor:B[1]==="."?nt:B[1]==="?"?ot:B[1]==="@"?it:P}),n.removeAttribute(h)}else h.startsWith(b)&&(a.push({type:6,index:o}),n.removeAttribute(h));if(Mt.test(n.tagName)){let h=n.textContent.split(b),f=h.length-1;if(f>0){n.textContent=V?V.emptyScript:"";for(let _=0;_<f;_++)n.append(h[_],U()),w.nextNode(),a.push({type:2,index:++o});n.append(h[f],U())}}}else if(n.nodeType===8)if(n.data===Tt)a.push({type:2,index:o});else{let h=-1;for(;(h=n.data.indexOf(b,h+1))!==-1;)a.push({type:7,index:o}),h+=b.length-1}o++}}static createElement(t,e){let s=E.createElement("template");return s.innerHTML=t,s}};function S(r,t,e=r,s){if(t===v)return t;let n=s!==void 0?e._$Co?.[s]:e._$Cl,o=k(t)?void 0:t._$litDirective$;return n?.constructor!==o&&(n?._$AO?.(!1),o===void 0?n=void 0:(n=new o(r),n._$AT(r,e,s)),s!==void 0?(e._$Co??=[])[s]=n:e._$Cl=n),n!==void 0&&(t=S(r,n._$AS(r,t.values),n,s)),t}var rt=class{constructor(t,e){this._$AV=[],this._$AN=void 0,this._$AD=t,this._$AM=e}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(t){let{el:{content:e},parts:s}=this._$AD,n=(t?.creationScope??E).importNode(e,!0);w.currentNode=n;let o=w.nextNode(),i=0,c=0,a=s[0];for(;a!==void 0;){if(i===a.index){let d;a.type===2?d=new L(o,o.nextSibling,this,t):a.type===1?d=new a.ctor(o,a.name,a.strings,this,t):a.type===6&&(d=new at(o,this,t)),this._$AV.push(d),a=s[++c]}i!==a?.index&&(o=w.nextNode(),i++)}return w.currentNode=E,n}p(t){let e=0;for(let s of this._$AV)s!==void 0&&(s.strings!==void 0?(s._$AI(t,s,e),e+=s.strings.length-2):s._$AI(t[e])),e++}},L=class r{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(t,e,s,n){this.type=2,this._$AH=p,this._$AN=void 0,this._$AA=t,this._$AB=e,this._$AM=s,this.options=n,this._$Cv=n?.isConnected??!0}get parentNode(){let t=this._$AA.parentNode,e=this._$AM;return e!==void 0&&t?.nodeType===11&&(t=e.parentNode),t}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(t,e=this){t=S(this,t,e),k(t)?t===p||t==null||t===""?(this._$AH!==p&&this._$AR(),this._$AH=p):t!==this._$AH&&t!==v&&this._(t):t._$litType$!==void 0?this.$(t):t.nodeType!==void 0?this.T(t):ee(t)?this.k(t):this._(t)}O(t){return this._$AA.parentNode.insertBefore(t,this._$AB)}T(t){this._$AH!==t&&(this._$AR(),this._$AH=this.O(t))}_(t){this._$AH!==p&&k(this._$AH)?this._$AA.nextSibling.data=t:this.T(E.createTextNode(t)),this._$AH=t}$(t){let{values:e,_$litType$:s}=t,n=typeof s=="number"?this._$AC(t):(s.el===void 0&&(s.el=D.createElement(Ht(s.h,s.h[0]),this.options)),s);if(this._$AH?._$AD===n)this._$AH.p(e);else{let o=new rt(n,this),i=o.u(this.options);o.p(e),this.T(i),this._$AH=o}}_$AC(t){let e=Pt.get(t.strings);return e===void 0&&Pt.set(t.strings,e=new D(t)),e}k(t){lt(this._$AH)||(this._$AH=[],this._$AR());let e=this._$AH,s,n=0;for(let o of t)n===e.length?e.push(s=new r(this.O(U()),this.O(U()),this,this.options)):s=e[n],s._$AI(o),n++;n<e.length&&(this._$AR(s&&s._$AB.nextSibling,n),e.length=n)}_$AR(t=this._$AA.nextSibling,e){for(this._$AP?.(!1,!0,e);t!==this._$AB;){let s=bt(t).nextSibling;bt(t).remove(),t=s}}setConnected(t){this._$AM===void 0&&(this._$Cv=t,this._$AP?.(t))}},P=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(t,e,s,n,o){this.type=1,this._$AH=p,this._$AN=void 0,this.element=t,this.name=e,this._$AM=n,this.options=o,s.length>2||s[0]!==""||s[1]!==""?(this._$AH=Array(s.length-1).fill(new String),this.strings=s):this._$AH=p}_$AI(t,e=this,s,n){let o=this.strings,i=!1;if(o===void 0)t=S(this,t,e,0),i=!k(t)||t!==this._$AH&&t!==v,i&&(this._$AH=t);else{let c=t,a,d;for(t=o[0],a=0;a<o.length-1;a++)d=S(this,c[s+a],e,a),d===v&&(d=this._$AH[a]),i||=!k(d)||d!==this._$AH[a],d===p?t=p:t!==p&&(t+=(d??"")+o[a+1]),this._$AH[a]=d}i&&!n&&this.j(t)}j(t){t===p?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,t??"")}},nt=class extends P{constructor(){super(...arguments),this.type=3}j(t){this.element[this.name]=t===p?void 0:t}},ot=class extends P{constructor(){super(...arguments),this.type=4}j(t){this.element.toggleAttribute(this.name,!!t&&t!==p)}},it=class extends P{constructor(t,e,s,n,o){super(t,e,s,n,o),this.type=5}_$AI(t,e=this){if((t=S(this,t,e,0)??p)===v)return;let s=this._$AH,n=t===p&&s!==p||t.capture!==s.capture||t.once!==s.once||t.passive!==s.passive,o=t!==p&&(s===p||n);n&&this.element.removeEventListener(this.name,this,s),o&&this.element.addEventListener(this.name,this,t),this._$AH=t}handleEvent(t){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,t):this._$AH.handleEvent(t)}},at=class{constructor(t,e,s){this.element=t,this.type=6,this._$AN=void 0,this._$AM=e,this.options=s}get _$AU(){return this._$AM._$AU}_$AI(t){S(this,t)}};var re=ct.litHtmlPolyfillSupport;re?.(D,L),(ct.litHtmlVersions??=[]).push("3.3.3");var Rt=(r,t,e)=>{let s=e?.renderBefore??t,n=s._$litPart$;if(n===void 0){let o=e?.renderBefore??null;s._$litPart$=n=new L(t.insertBefore(U(),o),o,void 0,e??{})}return n._$AI(r),n};var pt=globalThis,m=class extends ${constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let t=super.createRenderRoot();return this.renderOptions.renderBefore??=t.firstChild,t}update(t){let e=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(t),this._$Do=Rt(e,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return v}};m._$litElement$=!0,m.finalized=!0,pt.litElementHydrateSupport?.({LitElement:m});var ne=pt.litElementPolyfillSupport;ne?.({LitElement:m});(pt.litElementVersions??=[]).push("4.2.2");var oe={attribute:!0,type:String,converter:R,reflect:!1,hasChanged:W},ie=(r=oe,t,e)=>{let{kind:s,metadata:n}=e,o=globalThis.litPropertyMetadata.get(n);if(o===void 0&&globalThis.litPropertyMetadata.set(n,o=new Map),s==="setter"&&((r=Object.create(r)).wrapped=!0),o.set(e.name,r),s==="accessor"){let{name:i}=e;return{set(c){let a=t.get.call(this);t.set.call(this,c),this.requestUpdate(i,a,r,!0,c)},init(c){return c!==void 0&&this.C(i,void 0,r,c),c}}}if(s==="setter"){let{name:i}=e;return function(c){let a=this[i];t.call(this,c),this.requestUpdate(i,a,r,!0,c)}}throw Error("Unsupported decorator location: "+s)};function x(r){return(t,e)=>typeof e=="object"?ie(r,t,e):((s,n,o)=>{let i=n.hasOwnProperty(o);return n.constructor.createProperty(o,s),i?Object.getOwnPropertyDescriptor(n,o):void 0})(r,t,e)}function N(r){return x({...r,state:!0,attribute:!1})}var Ot={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},Ut=r=>(...t)=>({_$litDirective$:r,values:t}),Y=class{constructor(t){}get _$AU(){return this._$AM._$AU}_$AT(t,e,s){this._$Ct=t,this._$AM=e,this._$Ci=s}_$AS(t,e){return this.update(t,e)}update(t,e){return this.render(...e)}};var kt="important",ae=" !"+kt,dt=Ut(class extends Y{constructor(r){if(super(r),r.type!==Ot.ATTRIBUTE||r.name!=="style"||r.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(r){return Object.keys(r).reduce((t,e)=>{let s=r[e];return s==null?t:t+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${s};`},"")}update(r,[t]){let{style:e}=r.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(t)),this.render(t);for(let s of this.ft)t[s]==null&&(this.ft.delete(s),s.includes("-")?e.removeProperty(s):e[s]=null);for(let s in t){let n=t[s];if(n!=null){this.ft.add(s);let o=typeof n=="string"&&n.endsWith(ae);s.includes("-")||o?e.setProperty(s,o?n.slice(0,-11):n,o?kt:""):e[s]=n}}return v}});var Dt=r=>r instanceof Error&&!(r instanceof TypeError)?r.message:"Home Assistant cannot be reached";function Lt(r){let t,e=!1,s=o=>{let i=o.composedPath().find(c=>c instanceof HTMLButtonElement);!i||i.classList.contains("repeats")||(o.preventDefault(),o.stopPropagation())},n=o=>{e=o.pointerType==="touch"&&t?.pointerType==="touch"&&o.timeStamp-t.timeStamp<500&&Math.hypot(o.clientX-t.clientX,o.clientY-t.clientY)<30,t=o};r.addEventListener("pointerdown",n,!0),r.addEventListener("click",o=>o.detail>(e?0:1)&&s(o),!0),r.addEventListener("keydown",o=>o.repeat&&o.key==="Enter"&&s(o),!0)}var Z=class extends m{constructor(){super();this.problem="";Lt(this)}async attempt(e){this.problem="";try{return await e(),!0}catch(s){return this.problem=Dt(s),!1}}renderProblem(){return this.problem?u`<p role="alert">That did not work: ${this.problem}.</p>`:p}};g([x({attribute:!1,hasChanged:(e,s)=>s===void 0})],Z.prototype,"hass",2),g([N()],Z.prototype,"problem",2);function J(r,t){let e=()=>customElements.get(r)??customElements.define(r,t);customElements.get("home-assistant")?e():customElements.whenDefined("home-assistant").then(e)}function K(r){let t;r.addController({hostConnected:()=>t=window.setInterval(()=>r.requestUpdate(),15e3),hostDisconnected:()=>window.clearInterval(t)})}var Nt=["blue","deep-orange","green","purple","teal","pink","amber","indigo","brown","cyan"],It=r=>`var(--${Nt[r%Nt.length]}-color)`,Bt=y`repeating-linear-gradient(135deg, var(--color) 0 2px, transparent 2px 4px)`,X=y`
  :host {
    display: block;
    color: var(--primary-text-color);
  }
  ha-card {
    display: block;
    padding: 16px;
    margin-bottom: 12px;
  }
  h2 {
    margin: 0 0 8px;
    font-size: 18px;
    font-weight: 500;
    overflow-wrap: anywhere;
  }
  p {
    margin: 8px 0;
  }
  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }
  .quiet {
    color: var(--secondary-text-color);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 8px;
  }
  .grow {
    flex: 1;
  }
  [role="alert"] {
    padding: 8px 12px;
    border-inline-start: 4px solid var(--error-color);
    background: var(--card-background-color);
    overflow-wrap: anywhere;
  }
  :host > [role="alert"] {
    position: sticky;
    top: var(--header-height, 56px);
    z-index: 5;
  }
  button,
  input,
  select {
    box-sizing: border-box;
    min-height: 40px;
    max-width: 100%;
    padding: 0 12px;
    border: 1px solid var(--divider-color);
    border-radius: 8px;
    background: var(--card-background-color);
    color: inherit;
    font: inherit;
  }
  button {
    min-width: 40px;
    border-radius: 20px;
    color: var(--primary-color);
    font-weight: 500;
    cursor: pointer;
  }
  button.main {
    border-color: transparent;
    background: var(--primary-color);
    color: var(--text-primary-color);
  }
  button:disabled {
    opacity: 0.4;
    cursor: default;
  }
  :focus-visible {
    outline: 2px solid var(--primary-text-color);
    outline-offset: 1px;
  }
`,xs=y`
  dl {
    display: grid;
    grid-template-columns: fit-content(35%) 1fr;
    gap: 6px 16px;
    margin: 0;
    overflow-wrap: anywhere;
  }
  dt {
    font-weight: 500;
  }
  dd {
    margin: 0;
  }
  @media (max-width: 500px) {
    dl {
      grid-template-columns: 1fr;
      gap: 0;
    }
    dd:not(:last-child) {
      margin-bottom: 8px;
    }
  }
`;var jt=new Map;function ce(r,t,e,s){let n={...e,timeZone:r.config.time_zone},o=JSON.stringify([t,n]),i=jt.get(o)??new Intl.DateTimeFormat(t,n);return jt.set(o,i),i.format(s*1e3)}function qt(r,t){let e={12:"h12",24:"h23"}[r.locale.time_format];return ce(r,r.locale.language,{hour:"numeric",minute:"2-digit",hourCycle:e},t)}var ut=(r,{start:t,end:e})=>`${qt(r,t)} to ${qt(r,e)}`;var mt=r=>Date.parse(r)/1e3,C=()=>Date.now()/1e3;function I(r){let t=Math.floor(r/60);return t<1?"under a minute":t<60?`${t} min`:`${Math.floor(t/60)} h ${t%60} min`}var le=r=>Object.values(r.entities).filter(({platform:t,translation_key:e,entity_id:s})=>t==="meanwhile"&&e==="activity"&&s.startsWith("sensor.")),G=class extends m{constructor(){super(),K(this)}render(){let t=le(this.hass).flatMap(s=>{let n=this.hass.states[s.entity_id];return n?[{name:s.name??n.attributes.friendly_name,state:n}]:[]}),e=t.filter(({state:s})=>s.state==="active"||s.state==="paused");if(!e.length){let s=t.some(({state:n})=>n.state==="idle");return u`<p class="quiet">${s?"Nothing is going on.":"Meanwhile is not recognising just now."}</p>`}return u`<ul>
      ${e.map(({name:s,state:n})=>u`<li class=${n.state}>
            <ha-icon icon=${n.state==="active"?"mdi:play-circle":"mdi:pause-circle"}></ha-icon>
            <div><b>${s}</b><br /><span class="quiet">${he(n)}</span></div>
          </li>`)}
    </ul>`}static{this.styles=[X,y`
      li {
        display: flex;
        align-items: center;
        gap: 12px;
        padding: 6px 0;
        overflow-wrap: anywhere;
      }
      b {
        font-weight: 500;
      }
      ha-icon {
        --mdc-icon-size: 32px;
        color: var(--primary-color);
      }
      .paused ha-icon {
        color: var(--warning-color);
      }
    `]}};g([x({attribute:!1})],G.prototype,"hass",2);function he({state:r,attributes:t,last_changed:e}){let s=I(C()-mt(t.started??e)),n=r==="active"?`Active, ${s} so far`:`Paused for ${I(C()-mt(e))}, ${s} since it started`;return t.area?`${n} \xB7 ${t.area}`:n}J("meanwhile-now",G);var pe=(r,t)=>Math.max(Math.min(r.end,t.end)-Math.max(r.start,t.start),0),ft=(r,t,e)=>Math.min(Math.max(r,t),e);function zt(r,t){let e=s=>`${100*s/(r.end-r.start)}%`;return{left:e(ft(t.start,r.start,r.end)-r.start),width:e(pe(r,t))}}var Q=class{constructor(t,e,s){this.host=t;this.command=e;this.handlers=s;this.open=[];this.resume=()=>{this.connection&&(this.unsubscribe(),this.subscribe(this.connection),this.handlers.onResume?.())};this.forget=()=>{this.open=[]};t.addController(this)}hostConnected(){this.connection||!this.host.hass||!this.host.isConnected||(this.connection=this.host.hass.connection,this.connection.addEventListener("ready",this.resume),this.connection.addEventListener("disconnected",this.forget),this.subscribe(this.connection))}hostUpdate(){this.hostConnected()}hostDisconnected(){this.connection?.removeEventListener("ready",this.resume),this.connection?.removeEventListener("disconnected",this.forget),this.connection=void 0,this.unsubscribe()}subscribe(t){let e={resubscribe:!1};this.open=[t.subscribeMessage(({data:s})=>s.component==="meanwhile"&&this.resume(),{type:"subscribe_events",event_type:"component_loaded"},e),t.subscribeMessage(s=>this.handlers.onEvent(s),{type:this.command},e)];for(let s of this.open)s.catch(()=>{})}unsubscribe(){for(let t of this.open.splice(0))t.then(e=>e()).catch(()=>{})}};var de=(r,t,e)=>r.filter(s=>s.activity===t).map(({start:s,end:n})=>({start:s,end:n??ft(C(),s,e.end)})),T=class extends m{constructor(){super();this.heading="";this.today=null;new Q(this,"meanwhile/subscribe_today",{onEvent:({today:e})=>this.today=e}),K(this)}setConfig(e){this.heading=e.title??"Meanwhile"}getCardSize(){return 5}render(){let{hass:e,today:s}=this;return e?u`<ha-card>
      <h2>${this.heading}</h2>
      <meanwhile-now .hass=${e}></meanwhile-now>
      ${s?.stretches.length?u`<p class="quiet">Today</p>
              <div class="today">
                ${s.activities.map((n,o)=>this.renderLane(e,s,n,It(o)))}
              </div>`:p}
    </ha-card>`:p}renderLane(e,s,{id:n,name:o},i){let[c,a]=[s.stretches,s.pauses].map(l=>de(l,n,s));if(!c.length)return p;let d=l=>dt(zt(s,l));return u`<span>${o}</span>
      <div class="lane" role="group" aria-label=${o} style=${dt({"--color":i})}>
        ${a.map(l=>u`<i class="pause" style=${d(l)} title="Paused, ${ut(e,l)}"></i>`)}
        ${c.map(l=>u`<i style=${d(l)} title=${ut(e,l)}></i>`)}
      </div>
      <span class="quiet">${I(c.reduce((l,h)=>l+h.end-h.start,0))}</span>`}static{this.styles=[X,y`
      ha-card {
        margin: 0;
      }
      .today {
        display: grid;
        grid-template-columns: fit-content(35%) 1fr auto;
        align-items: center;
        gap: 6px 10px;
        overflow-wrap: anywhere;
      }
      .lane {
        position: relative;
        height: 14px;
        overflow: hidden;
        border-radius: 4px;
        background: var(--secondary-background-color);
      }
      i {
        position: absolute;
        height: 100%;
        min-width: 2px;
        background: var(--color);
      }
      .pause {
        top: 25%;
        height: 50%;
        min-width: 0;
        background: ${Bt};
      }
    `]}};g([x({attribute:!1})],T.prototype,"hass",2),g([N()],T.prototype,"heading",2),g([N()],T.prototype,"today",2);J("meanwhile-card",T);(window.customCards??=[]).push({type:"meanwhile-card",name:"Meanwhile",description:"What is going on now, and today.",preview:!0});
/*! Bundled license information:

@lit/reactive-element/css-tag.js:
  (**
   * @license
   * Copyright 2019 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/reactive-element.js:
lit-html/lit-html.js:
lit-element/lit-element.js:
@lit/reactive-element/decorators/custom-element.js:
@lit/reactive-element/decorators/property.js:
@lit/reactive-element/decorators/state.js:
@lit/reactive-element/decorators/event-options.js:
@lit/reactive-element/decorators/base.js:
@lit/reactive-element/decorators/query.js:
@lit/reactive-element/decorators/query-all.js:
@lit/reactive-element/decorators/query-async.js:
@lit/reactive-element/decorators/query-assigned-nodes.js:
lit-html/directive.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/is-server.js:
  (**
   * @license
   * Copyright 2022 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

@lit/reactive-element/decorators/query-assigned-elements.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/style-map.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
